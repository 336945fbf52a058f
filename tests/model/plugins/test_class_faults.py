import os
import threading
from pathlib import Path

import pytest

from model.comparison import Job, compare, stream
from model.errors import Cancelled, InputError
from model.policies.catalogue import policies
from model.run import Run
from model.simulation.plain import pool
from tests.making import arms_of, scenario

MINE = """
import ctypes, os, random, sys, time
class Mine:
    shared = [0]
    def __init__(self, n_arms):
        self.t = 0
    def select_arm(self):
        self.t += 1
        if self.t == {round}:
            {choosing}
        return self.t % 3
    def update(self, arm, reward):
        {updating}
"""


def mine(choosing="pass", updating="pass", round=500):
    return MINE.format(choosing=choosing, updating=updating, round=round)


def errors_of(made):
    """Play's and Compare's."""
    run = Run(made)
    run.compute()
    with pytest.raises(InputError) as refusal:
        compare(made, threads=1)
    assert arms_of(run) == [t % 3 + 1 for t in range(1, 500)]
    return str(run.error), str(refusal.value)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1 / 0", "line 9 of mine.py raised ZeroDivisionError: division by zero."),
        ("print('so far', 7); [][0]", "list index out of range. It last printed “so far 7”."),
        ("sys.exit(3)", "line 9 of mine.py called exit()"),
        ("raise KeyboardInterrupt", "line 9 of mine.py raised KeyboardInterrupt."),
        ("input()", "asks for input()"),
        ("import scikit_bandits.arms", "imports “scikit_bandits”, which the app does not have"),
        ("return", "returned nothing"),
        ("return 3", "returned 3, but the arms count from 0 to 2."),
        ("return -1", "returned -1, but the arms count from 0 to 2."),
        ("return 0.75", "returned 0.75, which is not an arm"),
        ("return [0, 1]", "returned [0, 1], but it must return one whole number"),
    ],
)
def test_a_fault_names_its_round_in_play_and_in_compare(install, line, words):
    assert install(mine(line)) == []
    in_play, in_compare = errors_of(scenario("mine", runs=2))
    assert in_play == in_compare
    assert in_play.startswith("Mine: in round 500 of run 1, ") and words in in_play


def test_a_fault_in_update_belongs_to_the_round_that_was_learnt_from(install):
    install(mine(updating="assert self.t < 500"))
    expected = "Mine: in round 500 of run 1, line 12 of mine.py raised AssertionError."
    assert errors_of(scenario("mine", runs=2)) == (expected, expected)


def test_a_fault_in_the_last_update_of_all_is_not_missed(install):
    install(mine(updating="assert self.t < 500"))
    in_play, in_compare = errors_of(scenario("mine", rounds=500, runs=2))
    assert in_play == in_compare


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("while True: pass", "line 9 of mine.py was still running after 0.5 seconds"),
        ("sum(range(10**15))", "line 9 of mine.py was still running after 0.5 seconds"),
        ("os.abort()", "line 9 of mine.py crashed Python"),
        ("os._exit(4)", "it ended Python, with status 4"),
    ],
)
def test_a_class_that_hangs_or_crashes_ends_only_its_worker(install, monkeypatch, line, words):
    install(mine(line))
    monkeypatch.setattr(pool, "PATIENCE", 0.5)
    run = Run(scenario("mine"), interpreted=True)  # so that no worker has to load the compiler
    run.compute()
    assert f"in round 500 of run 1, {words}" in str(run.error)
    assert run.length == 499 and run.seek(499).arm == 1


def test_a_class_that_eats_memory_is_stopped(install):
    lower_limit = "sys.modules['model.limits'].MEMORY_BYTES = 10**7"
    install(mine(f"{lower_limit}; self.hoard = b'x' * 300_000_000; time.sleep(60)"))
    run = Run(scenario("mine"), interpreted=True)
    run.compute()
    assert "in round 500 of run 1, line 9 of mine.py took more than 2 GB" in str(run.error)


def test_a_worker_that_hangs_as_it_ends_itself_is_ended(install):
    stuck = "os._exit = lambda status: time.sleep(600)"
    lower_limit = "sys.modules['model.limits'].MEMORY_BYTES = -10**12"
    install(mine(f"{stuck}; {lower_limit}; time.sleep(60)"))
    run = Run(scenario("mine"), interpreted=True)
    run.compute()
    assert "line 9 of mine.py took more than 2 GB" in str(run.error)


def test_a_cancelled_comparison_leaves_its_worker_fit_for_the_next(install, monkeypatch):
    install(mine())
    monkeypatch.setattr(pool, "CANCEL_SECONDS", 30)
    worker, job = pool.call(Path(), os.getpid), Job(1)
    with pytest.raises(Cancelled):
        for _ in stream(scenario("mine", rounds=10**7, runs=2), job):
            if job.progress:
                job.cancel()
    assert pool.call(Path(), os.getpid) == worker


def test_cancel_ends_a_comparison_that_is_stuck(install):
    install(mine("while True: pass"))
    job = Job(1)
    with pytest.raises(Cancelled):
        for _ in stream(scenario("mine", runs=2), job):
            if job.progress:
                job.cancel()
    assert not [each for each in threading.enumerate() if each.name.startswith("compare")]


@pytest.mark.parametrize(
    ("line", "place", "words"),
    [
        ("return os.urandom(1)[0] % 3", 9, "uses os.urandom()"),
        ("return random.SystemRandom().randrange(3)", 9, "uses random.SystemRandom()"),
        ("self.t = 0; return time.time_ns() // 1000 % 3", 9, "uses time.time_ns()"),
        ("self.shared[0] += 1; return self.shared[0] % 3", 3, "keeps “Mine.shared” from one run"),
    ],
)
def test_a_class_that_cannot_replay_is_refused_with_the_cause(install, line, place, words):
    [problem] = install(mine(line, round=1))
    assert problem.line == place and words in problem.message
    assert "mine" not in policies()


def test_compare_refuses_what_stops_replaying_only_after_the_trial(install):
    assert install(mine("self.shared[0] += 1; return self.shared[0] % 3")) == []
    with pytest.raises(InputError, match=r"keeps “Mine\.shared”"):
        compare(scenario("mine", runs=8), threads=1)


def test_timing_itself_and_counting_its_instances_do_no_harm(install):
    assert install(mine("self.began = time.time(); self.shared[0] += 1", round=1)) == []


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("import ctypes", "import plotting_kit", 1, "imports “plotting_kit”"),
        ("import ctypes", "exit(); import ctypes", 1, "called exit()"),
        ("class Mine:", "class Mine", 2, "is not valid Python: expected ':'"),
        ("def update", "def learn", None, "no method update(self, arm, reward)"),
        ("def select_arm", "def pick", None, "no method select_arm(self)"),
        ("select_arm(self)", "select_arm()", 6, "without self"),
        ("select_arm(self)", "select_arm(self, values)", 6, "asks for “values”"),
        ("self, arm, reward", "self, reward", 11, "does not take the arm"),
        ("self, n_arms", "self, n_arms, patience", 4, "“patience”, which has no default"),
        ("self, n_arms", "self, env", 4, "is not shown the bandit"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_out_with_its_line(install, old, new, line, words):
    [problem] = install(mine().replace(old, new))
    assert problem.line == line and words in problem.message
