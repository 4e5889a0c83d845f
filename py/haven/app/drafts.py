"""Each variant's draft, which is stored after every change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.app.editor import blank_draft
from haven.boards.draft import Draft
from haven.engine.cards import UNSEEN, card_text, parse_card
from haven.player.sealed import field
from haven.player.store import DRAFT_KEY

if TYPE_CHECKING:
    from haven.engine.rules import Rules
    from haven.player.sealed import Data
    from haven.player.store import Store


def is_same(one: Draft, other: Draft) -> bool:
    return (one.piles, one.hidden) == (other.piles, other.hidden)


def is_blank(draft: Draft) -> bool:
    return is_same(draft, blank_draft(draft.rules))


def load_draft(store: Store, rules: Rules) -> Draft:
    def read(data: Data) -> Draft:
        draft, piles = Draft(rules), field(data, "piles", dict)
        for name in draft.piles:
            texts = field(piles, name, str).split()
            draft.piles[name] = [UNSEEN if text == "##" else parse_card(text) for text in texts]
        draft.hidden = [int(down) for down in field(data, "hidden", list)]
        if len(draft.hidden) != len(rules.columns):
            raise ValueError("the draft is of another game")
        return draft

    return store.load(DRAFT_KEY + rules.id, read) or blank_draft(rules)


def save_draft(store: Store, draft: Draft) -> None:
    key = DRAFT_KEY + draft.rules.id
    data = store.load(key, dict) or {}  # with any fields of a later release
    data["hidden"] = draft.hidden
    data["piles"] = {
        name: " ".join(["##" if card == UNSEEN else card_text(card) for card in cards])
        for name, cards in draft.piles.items()
    }
    store.save(key, data)


def is_saved(store: Store, draft: Draft) -> bool:
    return DRAFT_KEY + draft.rules.id not in store.unsaved
