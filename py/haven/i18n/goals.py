"""A goal in words, and the reason for a hint, which may be one."""

from haven.i18n.catalogue import capital, say, say_short


def tell_goal(reason: tuple[str, dict[str, int]], moves: int = 0) -> str:
    """`Free the ace of clubs (3 moves)`, with no full stop. No moves go unsaid."""
    told = capital(say(reason[0], **reason[1]))
    return say("goal.with_moves", goal=told, count=moves) if moves else told


def tell_reason(reason: tuple[str, dict[str, int]], *, short: bool = False) -> str:
    """As a sentence: `Goal: free the ace of clubs.`, or if `short`, `the A♣`."""
    told = (say_short if short else say)(reason[0], **reason[1])
    return say("coach.goal", goal=told) if reason[0].startswith("goal.") else told
