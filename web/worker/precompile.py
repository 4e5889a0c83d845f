"""What `haven build` runs in Pyodide, to compile the sources in /job and some of its library."""

import compileall
import statistics  # noqa: F401 - The worker imports these two as well, after Pyodide's own start.
import sys
import tarfile  # noqa: F401
import zipfile
from py_compile import PycInvalidationMode

library = next(path for path in sys.path if path.endswith(".zip"))
loaded = {getattr(module, "__file__", "") for module in list(sys.modules.values())}
with zipfile.ZipFile(library) as archive:
    used = [name for name in archive.namelist() if f"{library}/{name}" in loaded]
    archive.extractall("/job/library", used)

# The library comes first, so that its bytes do not depend on ours, and stay in a player's cache.
for folder in ("/job/library", "/job/sources"):
    timeless = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(
        folder, quiet=1, legacy=True, stripdir=folder, invalidation_mode=timeless
    ):
        sys.exit(1)
