"""Reading a pool of winnable deals: its index, its stored lines and its daily list."""

import json

GRADES = {"e": "easy", "m": "medium", "h": "hard"}
LINES_PER_FILE = 100
DAILY_FILE = "daily.json"


class Pool:
    """An index: character `i` of `deals` is what is known of deal `i + 1`."""

    def __init__(self, index_text: str) -> None:
        index = json.loads(index_text)
        self.deals: str = index["deals"]
        self.cuts: list[float] = index.get("cuts", [])
        self.fresh: dict[int, tuple[str, str]] = {}  # proved in this browser: a mark and a line

    def take_fresh(self, fresh: dict[int, tuple[str, str]]) -> None:
        self.fresh = fresh

    def grade(self, number: int) -> str | None:
        """`easy`, `medium` or `hard`; None for a deal outside the pool."""
        if number in self.fresh:
            return GRADES.get(self.fresh[number][0])
        return GRADES.get(self.deals[number - 1]) if 1 <= number <= len(self.deals) else None

    def is_lost(self, number: int) -> bool:
        """Whether the deal was proved unwinnable while the pool was built."""
        return number > 0 and self.deals[number - 1 : number] == "x"

    def numbers(self, grade: str | None = None) -> list[int]:
        """It goes through bytes, since MicroPython is slow to make a string of each character."""
        wanted = {ord(mark) for mark, name in GRADES.items() if grade is None or name == grade}
        return [number for number, mark in enumerate(self.deals.encode(), 1) if mark in wanted]


def lines_file(number: int) -> str:
    return f"lines-{(number - 1) // LINES_PER_FILE}.txt"


def packed_line(text: str, number: int) -> str:
    """A deal's packed line, from the text of its `lines_file`; empty if it has none."""
    return "".join(_fields(text, number)[:1])


def lower_bound(text: str, number: int) -> int | None:
    """The moves that no win of a deal can go below. None unless its line has been made short."""
    bound = "".join(_fields(text, number)[1:])
    return int(bound) if bound.isdigit() else None


def _fields(text: str, number: int) -> list[str]:
    lines = text.split("\n")
    at = (number - 1) % LINES_PER_FILE
    return lines[at].split() if at < len(lines) else []


def daily_number(text: str, day: str) -> int:
    """The deal for a date such as `2027-03-01`, from the text of `DAILY_FILE`."""
    from datetime import date  # slow to load on MicroPython, and seldom needed

    year, month, number = map(int, day.split("-"))
    numbers: list[int] = json.loads(text)["numbers"]
    return numbers[date(year, month, number).toordinal() % len(numbers)]
