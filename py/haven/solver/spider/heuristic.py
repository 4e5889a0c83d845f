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
    repeat: float = 0  # by the root of how often the last move has led into the table's group
    likeness: float = 0  # at a deal, by the root of the cheaper tables with the same profile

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
    column=5.9,
    king_column=19,
    face_down=3.9,
    link=9.1,
    hidden_link=5.2,
    hidden_run=-2.5,
    lower_cover=1.9,
    higher_cover=12.6,
    variety=26,
    piled_link=4.7,
    raised_link=0.6,
    first_break=4.3,
    raised_break=1.2,
    king_break=6.3,
    ace_cover=-7.1,
    run_pair=-0.9,
    end_rank=-4.7,
    repeat=10,
    likeness=10,
)
AFTER_THE_LAST = Weights(
    column=15.7,
    king_column=30,
    face_down=4.9,
    link=13.1,
    hidden_link=9.7,
    hidden_run=11,
    lower_cover=2.2,
    higher_cover=5.9,
    variety=18,
    piled_link=1.3,
    raised_link=0.1,
    first_break=6.6,
    raised_break=1.1,
    king_break=9,
    ace_cover=-11.5,
    run_pair=-0.4,
    end_rank=3.1,
    repeat=15,
)
