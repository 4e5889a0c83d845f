"""Results by the ten thousand."""

import json

import pytest

from haven.engine.plan import finish
from haven.i18n.catalogue import say
from haven.storage.backup import read_backup
from haven.storage.envelope import wrap
from haven.storage.ledger import DealResults, load_all_results, load_statistics
from haven.storage.progress import strict_results
from haven.storage.results import PRACTICE, STRICT, WON
from haven.storage.statistics import Statistics
from haven.storage.store import ARCHIVE_KEY, Store
from tests.support.habits import result_at
from tests.support.interpreters import run_micropython
from tests.support.saves import many_results
from tests.support.tab import MemoryStorage, Tab, pool_tab

KEY = "haven.statistics.freecell"


class Metered(MemoryStorage):
    traffic = 0

    def get(self, key):
        text = super().get(key)
        self.traffic += len(text or "")
        return text

    def put(self, key, text):
        self.traffic += len(text)
        return super().put(key, text)


def veteran(count, **options):
    """A tab on statistics that are all under one key, as format 1 allows."""
    return pool_tab("freecell", Metered({KEY: wrap(many_results(count, **options).to_data())}))


def test_a_win_costs_no_more_as_results_grow():
    traffic = []
    for count in (1000, 45_000):
        tab, line = veteran(count)
        tab.settle().play(line[:-1]).storage.traffic = 0
        traffic.append(tab.play(line[-1:]).storage.traffic)
        assert tab.reload().totals("freecell")["played"] == count + 1
    assert traffic[1] < traffic[0] * 1.01


def test_archives_keep_every_result_in_order_also_through_a_backup():
    tab, line = veteran(1299)
    tab.play(line)
    assert len(tab.storage.keys(ARCHIVE_KEY)) == 3
    whole = load_all_results(tab.app.store, "freecell")
    assert (whole.log[:-24], len(whole)) == (many_results(1299).log, 1300)
    for how in ("merge", "replace"):
        copy = load_all_results(Tab().restore(tab.back_up(), how).app.store, "freecell")
        assert (copy.log, copy.totals) == (whole.log, whole.totals)


def test_a_deal_that_was_won_long_ago_is_practice():
    tab, line = veteran(2000, first_deal=1)
    assert tab.settle().status == say("play.practice")
    assert tab.play(line).totals("freecell")["practice"] == 1


def test_a_win_replaces_a_loss_that_lies_in_an_archive():
    tab, line = pool_tab("freecell")
    save = tab.play(line[:3]).storage.items["haven.game.freecell"]
    tab.press("new-deal").press("answer", "yes")
    statistics = load_statistics(tab.app.store, "freecell")
    statistics.log += many_results(1000).log
    statistics.recount()
    items = {KEY: wrap(statistics.to_data()), "haven.game.freecell": save}
    totals = Tab("freecell", MemoryStorage(items), autoplay="off").play(line[3:]).totals("freecell")
    assert (totals["played"], totals["won"]) == (1001, statistics.totals["won"] + 1)


@pytest.mark.parametrize("key", [KEY, ARCHIVE_KEY + "freecell.0001"])
def test_damage_costs_only_the_result_that_it_touches(key):
    items = veteran(2000)[0].settle().storage.items
    at = items[key].index(" -", 200)
    items[key] = items[key][: at + 3] + items[key][at + 9 :]
    assert len(load_all_results(Store(MemoryStorage(items)), "freecell")) == 1999


def test_storage_too_full_to_make_archives_still_counts_a_win():
    tab, line = veteran(20_000)
    tab.storage.fill(leaving=1500)
    assert tab.play(line).reload().totals("freecell")["played"] == 20_001
    assert read_backup(tab.back_up()).holdings.results == 20_001


def test_micropython_reads_a_long_value_as_cpython_does():
    value = {"log": "x" * 60_000, "n": [1, 2147483647, -1, 0.5, True, None], "in": {"é": 'a"\\'}}
    code = f"""
import json
text = {json.dumps(value)!r}
print(json.loads(text) == {value!r}, [type(n).__name__ for n in json.loads(text)["n"]])
try:
    json.loads(text[:-1])
except ValueError:
    print("refused")
"""
    kinds = [type(n).__name__ for n in value["n"]]
    assert run_micropython(code).splitlines() == [f"True {kinds}", "refused"]


@pytest.mark.parametrize("load", [load_statistics, load_all_results])
def test_each_strict_game_is_found_once_whether_or_not_it_lies_in_an_archive(load):
    kinds = [STRICT, STRICT | WON, STRICT | WON | PRACTICE, WON]
    results = [result_at(minute, flags=kinds[minute % 4]) for minute in range(1000)]
    statistics = Statistics()
    for result in results:
        statistics.add(result)
    store = Store(MemoryStorage({KEY: wrap(statistics.to_data())}))
    found = strict_results(store, "freecell", load(store, "freecell"))
    assert store.keys(ARCHIVE_KEY)
    assert [it.code for it in found] == [it.code for it in results if it.flags in kinds[:2]]


def test_a_search_pauses_after_each_archive_and_one_that_is_under_way_hides_no_result():
    store = Store(Metered({KEY: wrap(many_results(1300, first_deal=1).to_data())}))
    assert len(list(DealResults(store, "freecell", 1000).search())) == 3
    results = DealResults(store, "freecell", 1000)
    paused = results.search()
    next(paused)
    assert [it.number for it in results.find() + finish(paused)] == [1000, 1000]
    assert list(results.search()) == []
