import json

import pytest

from haven.engine.deal import deal
from haven.engine.moves import replay
from haven.engine.notation import pack_line, unpack_line
from haven.engine.records import position_to_json
from haven.engine.rules import find_rules
from haven.fair import weights
from haven.solver import service
from haven.solver.solve import solve

FREECELL = find_rules("freecell")


def ask(worker, number, seconds=600):
    record = {"game": "freecell", "position": position_to_json(deal(FREECELL, number))}
    request = {"id": str(number), "record": record, "seconds": seconds}
    return json.loads(worker.think(json.dumps(request)))


def test_a_newer_position_replaces_the_search_and_the_answer_names_it(monkeypatch):
    monkeypatch.setattr(service, "SLICE_SECONDS", 0)
    worker = service.Service()
    assert ask(worker, 11982) == {"id": "11982", "verdict": "thinking", "line": "", "progress": 0}
    while (answer := ask(worker, 1))["verdict"] == "thinking":
        pass
    assert (answer["id"], answer["verdict"]) == ("1", "winnable")
    assert replay(deal(FREECELL, 1), unpack_line(answer["line"])).is_won()


def test_running_out_of_time_is_unknown(monkeypatch):
    monkeypatch.setattr(service, "SLICE_SECONDS", 0)
    answer = ask(service.Service(), 11982, seconds=1e-9)
    assert (answer["verdict"], answer["progress"]) == ("unknown", 100)


def test_weights_are_wanted_only_by_the_fair_player_and_until_they_are_kept(monkeypatch, tmp_path):
    def wanted(ask, game="yukon"):
        request = json.dumps({"id": "1", "ask": ask, "record": {"game": game}})
        return json.loads(service.ask_for_weights(request, ["yukon"]) or "null")

    monkeypatch.setattr(weights, "FOLDER", tmp_path / "nets")
    answer = {"id": "1", "verdict": "wanting", "weights": "yukon"}
    assert [wanted(ask) for ask in ("forecast", "judgement", "par")] == [answer] * 3
    assert [wanted("verdict"), wanted("proof"), wanted("forecast", "freecell")] == [None] * 3
    service.keep_weights("yukon", b"weights")
    assert wanted("forecast") is None


@pytest.mark.parametrize("kind", [{"ask": "move_par"}, {"ask": "study", "quiet": True}])
def test_a_par_and_quiet_work_outlast_other_requests(monkeypatch, kind):
    def slices(*, interrupted):
        worker, count = service.Service(), 1
        while (answer := json.loads(worker.think(request)))["verdict"] == "thinking":
            count += 1
            if interrupted and count < 20:
                ask(worker, count)
        return count, answer

    monkeypatch.setattr(service, "SLICE_SECONDS", 0)
    monkeypatch.setattr("haven.solver.solve._SLICE_SECONDS", 60)
    record = {"game": "freecell", "position": position_to_json(deal(FREECELL, 1)), "states": 500}
    record |= {"steps": ["0a"], "known": ""}
    request = json.dumps({"id": "aside", "record": record} | kind)
    monkeypatch.setitem(service._ASKS, "verdict", lambda record: iter([None]))
    assert slices(interrupted=True) == slices(interrupted=False)


def test_a_fault_in_quiet_work_does_not_end_the_worker():
    request = {"id": "1", "ask": "study", "record": {}}
    answer = json.loads(service.Service().think(json.dumps(request | {"quiet": True})))
    assert (answer["verdict"], answer["error"]) == ("unknown", "'steps'")
    with pytest.raises(KeyError):
        service.Service().think(json.dumps(request))


def test_a_study_brings_news_before_it_is_done():
    line = solve(deal(FREECELL, 1)).line
    record = {"game": "freecell", "position": position_to_json(deal(FREECELL, 1)), "states": 3000}
    record |= {"steps": [pack_line([move]) for move in line], "known": ""}
    worker, unsearched = service.Service(), []
    request = json.dumps({"id": "1", "ask": "study", "record": record})
    while (answer := json.loads(worker.think(request)))["verdict"] == "thinking":
        unsearched += [answer["news"]["to_go"].count(-1)] if "news" in answer else []
    assert unsearched == sorted(unsearched, reverse=True)
    assert (unsearched[0] > 50, min(answer["to_go"])) == (True, 0)
