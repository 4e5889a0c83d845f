"""The guard, which stops the player just after a mistake, and lets them try again."""

from haven.app.dispatcher import Commands, on_table
from haven.app.state import App
from haven.features.guard import alarm
from haven.features.guard.watch import Watch

COMMANDS: Commands = {
    "guard-again": on_table(alarm.try_again),
    "guard-why": on_table(alarm.ask_why),
    "guard-play-on": on_table(alarm.play_on),
}

draw = alarm.add_panel


def follow(app: App) -> None:
    app.state_of(Watch).follow(app)
