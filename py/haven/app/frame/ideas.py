"""An idea's name, as a link to where the learn pages teach it."""

from haven.app.frame.bar import link_target
from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.engine.rules import Rules
from haven.i18n.ideas import name_idea


def idea_address(rules: Rules, idea: str) -> str:
    return f"learn/{rules.page}.html#{idea}"


def add_idea_link(app: App, view: ViewModel, name: str, idea: str) -> None:
    """`name` is the link's id. It is hidden where there is no idea."""
    view.shown[name] = bool(idea)
    view.texts[name] = name_idea(idea) if idea else ""
    view.attributes[name + " href"] = idea_address(app.start.rules, idea)
    view.attributes[name + " target"] = link_target(app)
