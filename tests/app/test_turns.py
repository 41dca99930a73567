from concurrent.futures import ThreadPoolExecutor
from time import sleep

from aggviz.app import turns


def test_short_turns_never_overlap(monkeypatch):
    monkeypatch.setattr(turns, "_PATIENCE", 1e4)
    inside = []

    def company(name):
        with turns.own_turn(), turns.own_turn():
            inside.append(name)
            sleep(0.002)
            found = list(inside)
            inside.remove(name)
        return found

    assert company("first") == ["first"]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(company, range(24))) == [[name] for name in range(24)]


def test_a_long_turn_does_not_shut_others_out():
    def other():
        with turns.own_turn():
            return "ran"

    with ThreadPoolExecutor(1) as pool, turns.own_turn():
        assert pool.submit(other).result(timeout=60) == "ran"
