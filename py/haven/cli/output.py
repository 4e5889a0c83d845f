"""What several commands print."""

import json
import textwrap
from collections.abc import Iterable

from haven.engine.moves import Move


def print_record(fields: dict[str, object]) -> None:
    """Write one record on one line, at once, so that a reader down a pipe need not wait."""
    print(json.dumps(fields, separators=(",", ":")), flush=True)


def indented_line(line: Iterable[Move | str]) -> list[str]:
    return textwrap.wrap(" ".join(map(str, line)), 80, initial_indent="  ", subsequent_indent="  ")
