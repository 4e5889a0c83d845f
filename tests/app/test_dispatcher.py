"""One table of commands, which the features' folders fill."""

import re
import sys
from collections import Counter

import haven.features
from haven.app import dispatcher, lifecycle
from haven.app.state import App
from haven.site.paths import PACKAGE
from tests.support.tab import Host, MemoryStorage, Shell, Tab, Worker, page_markup


def started(link):
    host, shell = Host(), Shell()
    app = shell.app = App(host, MemoryStorage(), Worker(host, False), shell, visible=True)
    lifecycle.start(app, "play", link, saves_data=False)
    return app


def test_every_control_has_a_command_and_every_command_a_caller():
    commands, markup = set(Tab().app.commands), page_markup()
    controls = re.findall(r'data-(?:do|submit|change|input|file|paste|arrows)="([\w-]+)"', markup)
    dialogs = re.findall(r'data-do="open" data-value="(\w+)"', markup)
    paths = [
        path for layer in ("app", "features", "browser") for path in (PACKAGE / layer).rglob("*.py")
    ]
    code = "".join(path.read_text("utf-8") for path in paths)
    calls = re.findall(
        r'(?:\brun\((?:[\w.]+, )|\._(?:run|press)\(|\bbutton\(\s*)"([\w-]*\w)"[,)]', code
    )
    named = {*controls, *["open-" + name for name in dialogs], *calls}
    assert named - commands == set()
    assert {name for name in commands - named if code.count(f'"{name}"') < 2} == set()


def test_no_two_features_have_a_command_of_one_name():
    features = [sys.modules["haven.features." + name] for name in Tab().app.features]
    names = Counter(name for feature in features for name in feature.COMMANDS)
    assert [name for name, count in names.items() if count > 1] == []


def test_a_command_loads_its_feature_if_the_player_is_quicker_than_the_page():
    app = started("freecell/1")
    dispatcher.run(app, "open", "statistics")
    assert (app.dialog.name, app.features) == ("statistics", ["play", "statistics", "habits"])
    lifecycle.load_the_rest(app)
    app.host.wait(0)
    assert sorted(app.features) == dispatcher.FEATURES
    assert app.shell.view.attributes["app data-code"]


def test_a_new_feature_is_one_folder(tmp_path, monkeypatch):
    (tmp_path / "greeting").mkdir()
    (tmp_path / "greeting" / "__init__.py").write_text(
        "COMMANDS = {'greet': lambda app, name: app.messages.speak(name)}\n"
        "def draw(app, view): view.texts['title'] = 'Hello'\n"
    )
    monkeypatch.setattr(haven.features, "__path__", [*haven.features.__path__, str(tmp_path)])
    monkeypatch.setattr(dispatcher, "FEATURES", [*dispatcher.FEATURES, "greeting"])
    tab = Tab("freecell/1").press("greet", "world")
    assert (tab.text("title"), tab.app.messages.spoken) == ("Hello", "world")


def test_a_hint_that_is_asked_for_during_the_start_comes_once_that_is_over():
    app = started("freecell/1")
    dispatcher.run(app, "hint")
    app.host.wait(1000)
    assert app.mode.hint is None
    lifecycle.load_the_rest(app)
    app.host.wait(1000)
    assert app.mode.hint is not None
