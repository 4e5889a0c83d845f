"""Numbers as the page shows them."""

from haven.i18n.catalogue import say


def duration(seconds: int) -> str:
    """`4:07`, or `1:04:07`."""
    minutes = seconds // 60
    hours = f"{minutes // 60}:{minutes % 60:02d}" if minutes >= 60 else str(minutes)
    return f"{hours}:{seconds % 60:02d}"


def signed(number: int) -> str:
    """With a true minus sign."""
    return say("figure.minus" if number < 0 else "figure.whole", count=abs(number))


def money(amount: int) -> str:
    return say("figure.debt" if amount < 0 else "figure.money", count=abs(amount))


def name_month(month: str) -> str:
    """`2027-03` as `March 2027`."""
    year, number = map(int, month.split("-"))
    return _month("figure.months", number, year)


def name_day(day: str) -> str:
    """`2027-03-01` as `1 March 2027`. Other text, which only a file can bring, stays as it is."""
    return _day(day, "figure.months", with_year=True)


def short_day(day: str, today: str) -> str:
    """`1 Mar`, with its year unless that is this one."""
    return _day(day, "figure.short_months", with_year=day[:4] != today[:4])


def _day(day: str, names: str, *, with_year: bool) -> str:
    try:
        year, month, date = map(int, day.split("-"))
    except ValueError:
        return day
    return say("figure.day", date=date, month=_month(names, month, year if with_year else None))


def _month(names: str, number: int, year: int | None) -> str:
    name = say(names).split()[(number - 1) % 12]
    return name if year is None else say("figure.month", month=name, year=year)


def percentage(part: int, whole: int) -> str:
    """Rounded, but never to 0% or 100% unless it is exactly that."""
    if not whole:
        return say("figure.none")
    rounded = round(100 * part / whole)
    return say("figure.percent", percent=min(99, max(1, rounded)) if 0 < part < whole else rounded)
