"""Statistics: totals, charts, progress and the list of recent games."""

from haven.app.dispatcher import Commands, on_table
from haven.features.statistics import dialog, recent

COMMANDS: Commands = {
    "open-statistics": dialog.open_statistics,
    "statistics-of": dialog.open_statistics,
    "renew-statistics": dialog.turn_month,
    "month": dialog.turn_month,
    "more-games": dialog.list_more,
    "reset-balance": dialog.reset_balance,
    "replay-kept": on_table(lambda app, value: recent.open_kept(app, value, "open-replay")),
    "review-kept": on_table(lambda app, value: recent.open_kept(app, value, "review-replay")),
    "play-again": on_table(recent.play_again),
}
