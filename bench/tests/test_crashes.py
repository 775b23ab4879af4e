"""A few rounds of the benchmark that kills the server under load."""

import pytest

from bench.crashes import FAULTS, missing, survive, unrequested

pytestmark = pytest.mark.slow


def test_kills_lose_nothing_double_nothing_and_broadcast_nothing_unstored(tmp_path):
    tally = survive(tmp_path, kills=2, seed=1)
    assert {fault: tally[fault] for fault in FAULTS} == dict.fromkeys(FAULTS, 0)
    assert tally["kills"] == 2
    assert tally["updates heard"] > 100
    assert tally["commands cut off by a kill"]


def test_the_audit_notices_a_lost_an_altered_and_a_doubled_command():
    one, two = [{"text": "one"}], [{"text": "two"}]
    told = [(1, one), (2, two)]
    assert (missing(told, dict(told)), unrequested(told, dict(told))) == (0, 0)
    assert missing(told, {1: one}) == missing(told, {1: one, 2: one}) == 1
    assert unrequested(told, {1: one, 2: two, 3: two}) == 1
