"""Puts the whole site together in memory. The same sources always give the same bytes."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

from haven.site import archives, caching, npm, pages, runtime
from haven.site.files import ASSETS, SiteFiles, fingerprint
from haven.site.headers import meta_policy
from haven.site.licences import licences
from haven.site.paths import PACKAGE, PROJECT, WEB
from haven.site.styles import stylesheet
from haven.site.templates import render

SERVICE_WORKER = "sw.js"
_NETS = PACKAGE / "solver/fair/nets"

BUILD_MARK = "haven-build-id"
"""Stands for the build's id, which is a hash of the finished pages."""


def build_site(on_fetch: Callable[[Path], None] | None = None) -> dict[str, bytes]:
    """Every file of the site, by its path from the root. `npm.node_modules` explains `on_fetch`."""
    modules = npm.node_modules(on_fetch)
    site = SiteFiles()
    _add_coach(site, modules)
    coach = set(site.contents)
    _add_page_python(site, modules)
    _add_pages(site, modules)
    site.contents["licences.txt"] = licences(modules)
    return _with_service_worker(site.contents, coach)


def _add_coach(site: SiteFiles, modules: Path) -> None:
    pyodide = site.add_folder("pyodide", runtime.pyodide_files(modules))
    watchdog = (WEB / "worker/watchdog.js").read_text(encoding="utf-8")
    watchdog = watchdog.replace("./pyodide/", "./" + pyodide.removeprefix(ASSETS))
    site.add_asset("watchdog.js", watchdog.encode())
    site.add_asset("worker.tar.gz", archives.worker_archive())
    for net in sorted(_NETS.glob("*.net")):
        site.add_asset(net.name, net.read_bytes())


def _add_page_python(site: SiteFiles, modules: Path) -> None:
    """MicroPython, the pools, and the archive. `haven.browser.assets` reads its `data/`."""
    site.add_folder("micropython", runtime.micropython_files(modules))
    data = {"data/worker.py": (WEB / "worker/entry.py").read_bytes()}
    pools = {}
    for index in sorted(WEB.glob("pools/*/index.json")):
        pool = index.parent
        data[f"data/pool-{pool.name}.json"] = index.read_bytes()
        published = _read([*pool.glob("lines-*.txt"), *pool.glob("daily.json")])
        pools[pool.name] = site.add_folder(f"pool-{pool.name}", published)
    worker = runtime.pyscript_config(WEB / "worker/pyscript.toml", site)
    for net in sorted(_NETS.glob("*.net")):
        worker["files"]["./" + site.path(net.name)] = (
            f"./{net.relative_to(PACKAGE.parent).as_posix()}"
        )
    code = archives.later_archive()
    later = {"path": site.add_asset("later.tar.gz", code), "integrity": caching.integrity(code)}
    listed = {"pools": pools, "worker": worker, "later": later}
    data["data/site.json"] = json.dumps(listed).encode()
    site.add_asset("page.tar.gz", archives.page_archive(data))


def _add_pages(site: SiteFiles, modules: Path) -> None:
    site.add_asset("boot.js", (WEB / "boot.js").read_bytes())
    site.add_asset("style.css", stylesheet(WEB / "styles").encode())
    icons = site.add_folder("icons", _read((WEB / "icons").glob("icon*")))
    manifest = (WEB / "manifest.webmanifest").read_bytes()
    site.contents["manifest.webmanifest"] = manifest.replace(b"icons/", icons.encode())

    art = site.add_folder("art", pages.art_files(modules))
    head = {"policy": meta_policy(), "build": BUILD_MARK, "asset": site.path}
    site.contents |= pages.learn_files(art, render("parts/head.html", root="../", **head))

    scripts = runtime.pyscript_files(modules)
    folder = site.add_folder("pyscript", scripts)
    python = {
        "root": "",
        "pyscript": [folder + name for name in scripts],
        "config": runtime.pyscript_config(PROJECT / "pyscript.toml", site),
        "unpack": (WEB / "unpack.py").read_text(encoding="utf-8"),
    }
    table = {"cards": pages.sprite(art), "picker": pages.picker()}
    site.contents["index.html"] = render("index.html", **head, **python, **table).encode()
    site.contents["privacy.html"] = render("privacy.html", **head, **python).encode()


def _with_service_worker(contents: dict[str, bytes], coach: set[str]) -> dict[str, bytes]:
    """Stamps the pages with the build's id, and adds a service worker that lists every file."""
    script = (WEB / SERVICE_WORKER).read_bytes()
    build = fingerprint(contents | {SERVICE_WORKER: script})
    assets = {path: content for path, content in contents.items() if path.startswith(ASSETS)}
    stamped = {
        path: content.replace(BUILD_MARK.encode(), build.encode())
        for path, content in contents.items()
        if path not in assets
    }
    listing = {"id": build} | caching.listing(assets, stamped, coach)
    script = f"const BUILD = {json.dumps(listing)};\n".encode() + script
    return assets | stamped | {SERVICE_WORKER: script}


def _read(paths: Iterable[Path]) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in paths}
