"""The page's Python, as an image."""

import json
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import mpy_cross
from mpremote.romfs import VfsRomWriter

from haven.site.errors import SiteError
from haven.site.paths import PACKAGE, WEB

PAGE_PACKAGES = (
    "engine", "ideas", "storage", "coach", "i18n", "table", "boards", "app", "features", "browser",
)  # fmt: skip
_CATALOGUE = "haven/i18n/en.json"

IMAGE_START = 16
"""Where the file system begins in the page's image."""


def page_image(data: Mapping[str, bytes]) -> bytes:
    """A read-only file system, which MicroPython mounts and runs in place.

    It holds the page's packages as bytecode, its words, and the files in `data`. It travels as a
    section of an otherwise empty WebAssembly file, since hosts compress those, and a browser
    inflates ten times as fast as MicroPython does.
    """
    stand_ins = {path.name: path for path in (WEB / "micropython").glob("*.py")}
    files = {
        name.removesuffix(".py") + ".mpy": bytecode(name, path.read_bytes())
        for name, path in (sources_of(PAGE_PACKAGES) | stand_ins).items()
    }
    files |= {_CATALOGUE: (PACKAGE.parent / _CATALOGUE).read_bytes(), **data}
    writer = VfsRomWriter()
    _write_folder(writer, files)
    section = b"\x02fs" + writer.finalise()
    size = bytes(len(section) >> 7 * i & 0x7F | 0x80 * (i < 3) for i in range(4))
    return b"\0asm\1\0\0\0\0" + size + section


def _write_folder(writer: VfsRomWriter, files: Mapping[str, bytes]) -> None:
    folders: dict[str, dict[str, bytes]] = {}
    for path, content in sorted(files.items()):
        name, _, rest = path.partition("/")
        if rest:
            folders.setdefault(name, {})[rest] = content
        else:
            writer.mkfile(name, _minified(content) if name.endswith(".json") else content)
    for name, inside in folders.items():
        writer.opendir(name)
        _write_folder(writer, inside)
        writer.closedir()


@cache  # It is most of a build's time, and the tests make many builds that differ in little.
def bytecode(name: str, source: bytes) -> bytes:
    """Compiles a module for MicroPython. Tracebacks will call it `name`, and give its lines."""
    with tempfile.TemporaryDirectory() as scratch:
        module, output = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        module.write_bytes(source)
        options = ("-O2", "-s", name, "-o", str(output))
        compiler = mpy_cross.run(*options, str(module), stderr=subprocess.PIPE)
        _, complaint = compiler.communicate()
        if compiler.returncode:
            cause = " ".join(complaint.decode().split()).rpartition('", ')[2]
            raise SiteError(f"MicroPython cannot compile {name}: {cause}")
        return output.read_bytes()


def _minified(content: bytes) -> bytes:
    return json.dumps(json.loads(content), ensure_ascii=False, separators=(",", ":")).encode()


def sources_of(packages: tuple[str, ...]) -> dict[str, Path]:
    paths = [PACKAGE / "__init__.py"]
    for package in packages:
        paths += (PACKAGE / package).rglob("*.py")
    return {path.relative_to(PACKAGE.parent).as_posix(): path for path in paths}
