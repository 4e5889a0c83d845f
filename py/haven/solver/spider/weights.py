"""What a table costs in the search for a win. The cheapest tables are tried first."""

from dataclasses import astuple, dataclass
from random import Random

from haven.engine.cards import ACE, KING
from haven.solver.spider.layout import DOWN

_JITTER = 0.15
_DEEPEST = 8  # A break above more breaks than this costs no more.


@dataclass(frozen=True)
class Weights:
    """A link is a card on the next rank, off suit. A break could not be played where it lies."""

    column: float = 20
    king_column: float = 13  # a king at the bottom never needs to move
    face_down: float = 3
    link: float = 9
    hidden_link: float = 9  # a break on a face-down card of the next rank
    hidden_run: float = 9  # the same, in suit
    lower_cover: float = 3  # any other break on a higher card
    higher_cover: float = 6
    move: float = 1
    variety: float = 12
    # Only the searches after a failure heed the rest.
    piled_link: float = 0  # for each link since the last break
    raised_link: float = 0  # for each break beneath the link
    first_break: float = 0
    raised_break: float = 0  # for each break beneath the break
    king_break: float = 0
    ace_cover: float = 0  # a break on an ace, which takes no card when it is bare
    run_pair: float = 0  # each two cards in one run
    end_rank: float = 0  # each rank that the columns' ends offer, one move ago

    def jittered(self, random: Random) -> "Weights":
        return Weights(*(weight * random.lognormvariate(0, _JITTER) for weight in astuple(self)))

    def describe(self, cards: bytes) -> tuple[float, int, int]:
        """A column's cost, its breaks, and its links since the last of those."""
        cost, breaks, links, run, below = 0.0, 0, 0, 0, 0
        for card in cards:
            if card + 1 == below < DOWN:
                cost += run * self.run_pair
                run += 1
            else:
                cost += self.laying(card, below, breaks, links)
                run = 1
                if below >= DOWN:
                    cost += self.face_down
                    breaks += 1
                elif (card & 15) + 1 == below & 15:
                    links += 1
                elif below:
                    breaks, links = breaks + 1, 0
            below = card
        return cost, breaks, links

    def laying(self, card: int, below: int, breaks: int, links: int) -> float:
        """The cost of a run's head on `below`, or at the bottom of a column if `below` is 0.

        The column has `breaks` beneath the head, and `links` since the last of them.
        """
        rank, next_rank = card & 15, below & 15
        if not below:
            return self.king_column if rank == KING else self.column
        if rank + 1 != next_rank:
            cost = self.lower_cover if rank < next_rank else self.higher_cover
            if rank == KING:
                cost += self.king_break
            if next_rank == ACE:
                cost += self.ace_cover
        elif below < DOWN:
            return self.link + links * self.piled_link + breaks * self.raised_link
        else:
            cost = self.hidden_run if card % DOWN + 1 == below % DOWN else self.hidden_link
        return cost + (min(breaks, _DEEPEST) * self.raised_break if breaks else self.first_break)


def is_break(card: int, below: int) -> bool:
    """Whether `card` covers a card that it could not have been played on."""
    return below >= DOWN or (below > 0 and (card & 15) + 1 != below & 15)


# For hard positions, fitted on rule-of-thumb games far from the benchmark's.
BEFORE_A_DEAL = Weights(
    column=8.4,
    king_column=15,
    face_down=3.4,
    link=9.6,
    hidden_link=4.2,
    hidden_run=-0.9,
    lower_cover=3,
    higher_cover=10.8,
    variety=9.8,
    piled_link=5.3,
    raised_link=0.8,
    first_break=6.4,
    raised_break=0.7,
    king_break=6.4,
    ace_cover=-6.2,
    run_pair=-0.66,
    end_rank=-3.5,
)
AFTER_THE_LAST = Weights(
    column=16,
    king_column=34,
    face_down=6,
    link=12.9,
    hidden_link=8.6,
    hidden_run=10.6,
    lower_cover=0.9,
    higher_cover=8.5,
    variety=19.6,
    piled_link=2.5,
    raised_link=0.6,
    first_break=6.2,
    raised_break=0.9,
    king_break=6.7,
    ace_cover=-10.6,
    run_pair=-0.5,
    end_rank=4,
)
