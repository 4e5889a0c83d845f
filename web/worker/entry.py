"""What Pyodide runs in the worker. `haven.browser.solver_link` is the other end."""

import traceback

from pyodide.http import pyfetch

from haven.solver.service import missing_weights, think

__export__ = ["answer", "started"]

NETS: dict[str, str] = {}  # The page adds the address of each file of weights, by its name.


def started() -> bool:
    """PyScript reports a worker as ready even when this script failed, so the page asks."""
    return True


async def answer(request: str) -> str | None:
    """None when the solver fails or runs out of memory, or a game's weights cannot be had."""
    try:
        if (path := missing_weights(request)) and path.name in NETS:
            response = await pyfetch(NETS[path.name])
            response.raise_for_status()
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(await response.bytes())
        return think(request)
    except Exception:
        traceback.print_exc()
        return None
