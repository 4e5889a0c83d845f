"""The loading screen, and a start that goes wrong."""

import pytest
from playwright.sync_api import expect

from haven.site.page_code import bytecode, page_image
from tests.support.hosts import Host
from tests.support.saves import stored
from tests.support.table import Table

BLOCK_SITE_DATA = """
const refuse = () => { throw new DOMException("Access is denied", "SecurityError"); };
for (const name of ["localStorage", "sessionStorage", "caches"]) {
  Object.defineProperty(window, name, { get: refuse });
}
IDBFactory.prototype.open = refuse;
if (window.ServiceWorkerContainer) ServiceWorkerContainer.prototype.register = async () => refuse();
"""
NO_STATIC_BLOCKS = """window.Function = new Proxy(Function, {
  apply: (real, _, parts) => real(...parts.map((part) => part.replace("static {", "static ?"))),
})"""
NO_MODULE_WORKERS = "Worker = class extends Worker { constructor(url) { super(url); } }"


@pytest.fixture
def host(site_files):
    with Host(site_files) as host:
        yield host


@pytest.fixture
def unlucky(new_context):
    """A tab whose start is meant to fail, and so to log errors."""
    return new_context(expected_errors=".").new_page()


def expect_playing(page):
    expect(page.locator("#table")).to_have_attribute("data-state", "playing")
    expect(page.locator("#loading")).to_be_hidden()


def expect_trouble(page, words):
    expect(page.locator("#loading-text")).to_contain_text(words)
    expect(page.locator("#loading-retry")).to_be_visible()
    expect(page.locator("#table")).to_have_attribute("data-state", "loading")


def test_the_runtime_is_asked_for_at_once_and_only_once(page, host):
    held = []
    page.route("**/core-*.js", lambda route: held.append(route))
    with page.expect_response("**/micropython.wasm"), page.expect_response("**/page-*.wasm"):
        page.goto(host.url, wait_until="commit")
    expect(page.locator("#loading-text")).to_be_visible()
    expect(page.locator("#loading-retry")).to_be_hidden()
    held[0].continue_()
    expect_playing(page)
    runtime = [name for name in host.requests if "/micropython-" in name or "/page-" in name]
    assert len(runtime) == len(set(runtime)) == 3


@pytest.mark.parametrize(
    "file", ["/core-", "/error-", "micropython.js", "micropython.wasm", "/page-", "/style-"]
)
def test_a_download_that_breaks_off_is_announced_and_retry_works(unlucky, host, file):
    host.cut_off = [file]
    unlucky.goto(host.url + "#freecell/7")
    expect_trouble(unlucky, "could not be loaded")
    host.cut_off = []
    with unlucky.expect_navigation():  # By now the browser's own second try may have succeeded.
        unlucky.locator("#loading-retry").dispatch_event("click")
    expect_playing(unlucky)
    expect(unlucky.locator("#table")).to_have_attribute("data-deal", "7")


@pytest.mark.parametrize("file", ["micropython.wasm", "/page-"])
def test_a_missing_file_is_announced(unlucky, host, file):
    host.files = {name: content for name, content in host.files.items() if file not in name}
    unlucky.goto(host.url)
    expect_trouble(unlucky, "could not be loaded")


@pytest.mark.parametrize("fault", [b"1 / 0", b"js.JSON.parse('{')"])
def test_an_exception_at_the_start_is_announced(unlucky, host, fault):
    archive = next(name for name in host.files if "/page-" in name)
    main = b"import js\ndef main(): js.document.getElementById('loading').hidden = True; " + fault
    host.files = host.files | {
        archive: page_image({"haven/browser/main.mpy": bytecode("main.py", main)})
    }
    unlucky.goto(host.url)
    expect_trouble(unlucky, "could not start")
    expect(unlucky.locator(".py-error")).to_have_count(0)


def test_a_slow_connection_is_named_and_the_game_still_arrives(page, host):
    held = []
    page.route("**/micropython.wasm", lambda route: held.append(route))
    page.clock.install()
    page.goto(host.url, wait_until="domcontentloaded")
    page.clock.fast_forward("00:10")
    expect_trouble(page, "seems slow")
    held[0].continue_()
    expect_playing(page)


def test_the_page_starts_with_site_data_blocked(page):
    page.add_init_script(BLOCK_SITE_DATA)
    page.goto("#freecell/7")
    expect_playing(page)
    expect(page.locator("#loading-retry")).to_have_attribute("hidden", "")


@pytest.mark.parametrize(
    ("lacking", "words"),
    [
        ("structuredClone", "Safari 15.4"),
        ("HTMLDialogElement", "Firefox 98"),
        ("WebAssembly", "switched off"),
    ],
)
def test_a_browser_that_cannot_play_is_told_why_and_spared_the_download(
    unlucky, host, lacking, words
):
    host.held = ["micropython.wasm"]
    unlucky.add_init_script(f"delete window.{lacking}")
    unlucky.clock.install()
    with unlucky.expect_event("requestfailed", lambda request: request.url.endswith(".wasm")):
        unlucky.goto(host.url, wait_until="commit")
    unlucky.clock.fast_forward("00:10")
    expect(unlucky.locator("#loading-text")).to_contain_text(words)
    expect(unlucky.locator("#loading")).to_have_css("position", "fixed")
    expect(unlucky.locator("#loading-retry")).to_be_hidden()


@pytest.mark.parametrize("lack", ["", NO_STATIC_BLOCKS, NO_MODULE_WORKERS])
def test_a_browser_that_cannot_run_the_coach_plays_and_is_marked(new_context, lack):
    page = new_context(expected_errors="^(?!Uncaught)").new_page()
    page.add_init_script(lack)
    page.goto("#freecell/7")
    expect_playing(page)
    needs = page.locator("html").get_attribute("data-coach-needs")
    assert needs == ("Safari 16.4, Chrome 112 or Firefox 114" if lack else None)


def test_no_download_is_lost_to_a_collection_at_the_end_of_a_callback(new_context, host):
    page = host.files["index.html"].replace(
        b"\nmain()\n", b"\nmain()\ngc.enable(); gc.threshold(1)\n"
    )
    host.files = host.files | {"index.html": page}
    table = Table(new_context(service_workers="allow", base_url=host.url).new_page())
    table.seed(stored(coach="fair")).open("#easthaven/daily")
    table.page.wait_for_selector("html[data-offline=ready] #table[data-chance], #notice:visible")
    assert (table.text("notice-text"), table.text("deal-kind")) == ("", "Daily deal")


@pytest.mark.parametrize("name", ["index.html", "privacy.html"])
def test_garbage_is_collected_once_the_page_has_started_and_not_before(page, host, name):
    spy = b"\nmain()\njs.window.atStart = gc.isenabled(); js.window.collects = gc.isenabled\n"
    host.files = host.files | {name: host.files[name].replace(b"\nmain()\n", spy)}
    page.goto(host.url + name)
    page.wait_for_function("() => window.collects?.()")
    assert page.evaluate("atStart") is False
