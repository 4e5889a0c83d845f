"""The player's choices. Only those that were made are stored, so a default can improve later."""

from haven.engine.rules import VARIANTS
from haven.storage.record import Record
from haven.storage.store import SETTINGS_KEY, Store

_ON, _OFF = ("on", "off"), ("off", "on")

# The ways to be coached.
SEEING, FAIR, STRICT = "seeing", "fair", "strict"

# Each setting's values, the default first.
CHOICES: dict[str, tuple[str, ...]] = {
    "theme": ("green", "blue", "dark", "contrast"),
    "back": ("harbour", "garnet", "fern", "dusk"),
    "deck": ("two", "four"),
    "faces": ("modern", "classic"),
    "ranks": ("normal", "large"),
    "text": ("normal", "large", "largest"),
    "hand": ("right", "left"),
    "speed": ("normal", "slow", "fast", "none"),
    "deals": ("any", "easy", "medium", "hard", "random"),
    "coach": (SEEING, FAIR, STRICT),
    "one_tap": _OFF,  # but see `one_tap`
    "autoplay": _ON,
    "outlook": _ON,
    "guard": _OFF,
    "sound": _OFF,
    "clock": _ON,
    "score": _OFF,
    "shortcuts": _ON,
    # Remembered rather than chosen.
    "game": tuple([rules.id for rules in VARIANTS]),
    "daily": _OFF,  # that game was a daily deal
    "entered": _OFF,  # or an entered position
    "own_game": tuple([rules.id for rules in VARIANTS]),  # the one that a daily deal interrupted
    "own_entered": _OFF,  # and whether that was an entered position
    "told_why_autoplay_waits": _OFF,
    "told_home_is_free": _OFF,
    "told_of_second_tap": _OFF,
    "download_on_data_saver": ("ask", "on", "off"),
    "told_what_coach_needs": _OFF,
}

# Lists that are remembered.
RECENT_GAMES = "recent_games"  # variants' ids
IDEAS_TOLD = "ideas_told"  # the pages of the games whose idea has been shown
DRAFTED = "drafted"  # the variant of the position that was last worked on
SOLUTION_STEP = "solution_step"  # the checksum of the last solution, a colon, and the step reached
DAY_SEEN = "day_seen"  # the last date whose daily deals the player has looked at


class StoredSettings(Record):
    prefix = SETTINGS_KEY


class Settings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.reload()

    def reload(self) -> None:
        self._chosen = StoredSettings.load(self._store).data

    def __getitem__(self, name: str) -> str:
        value = self._chosen.get(name)
        return str(value) if value in CHOICES[name] else CHOICES[name][0]

    def is_on(self, name: str) -> bool:
        return self[name] == "on"

    def one_tap(self, *, by_finger: bool) -> bool:
        """Until the player chooses, a finger plays a card and a mouse picks it up."""
        return self.is_on("one_tap") if "one_tap" in self._chosen else by_finger

    def recall(self, name: str) -> list[str]:
        """The words that `remember` was given under a name, the latest first."""
        return str(self._chosen.get(name, "")).split()

    def remember(self, name: str, word: str, most: int = 50) -> None:
        if self.recall(name)[:1] != [word]:
            self.reload()
            others = [each for each in self.recall(name) if each != word]
            self._chosen[name] = " ".join([word] + others[: most - 1])
            self._store.save(SETTINGS_KEY, self._chosen)

    def choose(self, name: str, value: str) -> None:
        """Change one setting, and keep whatever another tab has changed meanwhile."""
        if value not in CHOICES[name]:
            raise ValueError(f"'{value}' is not a choice for {name}")
        self.reload()
        if self._chosen.get(name) != value:
            self._chosen[name] = value
            self._store.save(SETTINGS_KEY, self._chosen)
