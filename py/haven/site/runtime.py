"""The parts of PyScript, MicroPython and Pyodide that the site needs, and their settings."""

import re
import tomllib
from pathlib import Path
from typing import Any

from haven.site.files import SiteFiles
from haven.site.worker_code import worker_code

_SOURCE_MAP = re.compile(rb"\n//# sourceMappingURL=\S+\s*$")
_MICROPYTHON = ("micropython.mjs", "micropython.wasm")
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


def pyscript_files(modules: Path) -> dict[str, bytes]:
    """The core, and the one plugin that it loads even when pyscript.toml turns them all off."""
    dist = modules / "@pyscript/core/dist"
    return _read([*dist.glob("core-*.js"), *dist.glob("error-*.js")])


def micropython_files(modules: Path) -> dict[str, bytes]:
    folder = modules / "@micropython/micropython-webassembly-pyscript"
    return _read([folder / name for name in _MICROPYTHON])


def pyodide_files(modules: Path) -> dict[str, bytes]:
    files = _read([modules / "pyodide" / name for name in _PYODIDE])
    return files | {"python_stdlib.zip": worker_code(modules).library}


def pyscript_config(file: Path, site: SiteFiles) -> dict[str, Any]:
    """A pyscript.toml, with the published path in place of each plain file name."""
    config = tomllib.loads(file.read_text(encoding="utf-8"))
    config["interpreter"] = "./" + site.path(config["interpreter"])
    config["files"] = {"./" + site.path(name): place for name, place in config["files"].items()}
    return config


def _read(paths: list[Path]) -> dict[str, bytes]:
    """Without pointers to source maps, and with .js for .mjs, which many hosts mislabel."""
    return {
        path.name.replace(".mjs", ".js"): _SOURCE_MAP.sub(b"\n", path.read_bytes())
        for path in paths
    }
