"""Why not this?: a move of the player's, made or only tried, beside the coach's plan."""

from haven.app.dispatcher import Commands, in_mode, on_table
from haven.features.why_not import asking
from haven.features.why_not.comparing import Comparing

COMMANDS: Commands = {
    "why-not": on_table(asking.why_not),
    "why-not-last": in_mode(asking.Proposing, asking.Proposing.ask_about_last),
    "why-not-another": in_mode(Comparing, asking.propose_another),
    "why-not-step": on_table(asking.why_not_step),
    "show-side": in_mode(Comparing, Comparing.show_side),
}
