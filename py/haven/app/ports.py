"""What the app needs from its surroundings, besides storage and the solver."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from haven.coach.ports import Surroundings

    class Host(Surroundings, Protocol):
        """Time, chance and the pools."""

        def minute(self) -> int:
            """Minutes since 1970, UTC."""

        def today(self) -> str:
            """The local date, as `2027-03-01`."""

        def name_date(self, minute: int) -> str:
            """The local date of a `minute`, in the player's own style."""

        def name_month(self, year: int, month: int) -> str: ...

        def below(self, limit: int) -> int:
            """A random number from 0 up to `limit - 1`."""

        def has_game(self, game: str) -> bool:
            """Whether its code and its pool's index are here. If not, they come with `games`."""

        def pool_index(self, game: str) -> str: ...

        def fetch_later_code(self, part: str, done: Callable[[bool], None]) -> None:
            """`done` gets whether the modules of `games`, `later` or `entering` can be imported."""

    class Shell(Protocol):
        """The window around the app."""

        coach_needs: str  # the browsers that can run the coach, if this one cannot
        installed: bool  # it was started from a home screen
        asks_to_persist: bool  # the browser asks the player before it keeps storage for good

        def draw(self, effect: str) -> None:
            """Show the view models. `effect` is what has just happened, or empty."""

        def url_of(self, link: str) -> str: ...

        def share(self, title: str, url: str, done: Callable[[bool], None], text: str = "") -> None:
            """Unless a share sheet takes it, `done` gets whether it went to the clipboard."""

        def download(self, name: str, text: str) -> None: ...

        def copy(self, text: str, done: Callable[[bool], None]) -> None:
            """`done` gets whether it went to the clipboard."""

        def print_page(self) -> None: ...

        def choose_file(self, control: str) -> None:
            """Open a file chooser. What is chosen goes to `backups.offer` or `board.offer_file`."""

        def persist(self, done: Callable[[bool], None]) -> None: ...

        def cache_site(self, *, with_coach: bool) -> None: ...

        def apply_update(self) -> None: ...
