"""Memory limits, read from made-up control groups and resource limits."""

import resource
from types import SimpleNamespace

import pytest
from helpers import planned

import coevo
from coevo.api import parallel
from coevo.history import preflight
from coevo.history.runs import execute
from coevo.support import memory
from coevo.support.memory import BeyondMemory, Demand

GB = 10**9
SMALL = {"lattice_size": 4, "generations": 2}


@pytest.fixture
def limit(tmp_path, monkeypatch):
    """A machine of 16 GB with no limits, and a function that puts it in a control group."""

    def join(membership, files):
        memory.MEMBERSHIPS.write_text(membership)
        for name, value in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{value}\n")

    monkeypatch.setattr(memory, "MEMBERSHIPS", tmp_path / "cgroup")
    monkeypatch.setattr(memory, "CGROUPS", tmp_path)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=16 * GB))
    monkeypatch.setattr("resource.getrlimit", lambda _: (resource.RLIM_INFINITY,) * 2)
    return join


def assert_limit(gigabytes):
    Demand(gigabytes * GB, "these").check()
    with pytest.raises(BeyondMemory, match=rf"^these need .* limit here is {gigabytes}\.0 GB"):
        Demand(gigabytes * GB + 1, "these").check()


@pytest.mark.parametrize(
    ("membership", "files", "gigabytes"),
    [
        ("0::/", {"memory.max": 2 * GB}, 2),
        ("0::/", {"memory.max": "max"}, 16),
        ("0::/", {"memory.max": 99 * GB}, 16),
        ("0::/job/step", {"job/memory.max": 3 * GB, "job/step/memory.max": "max"}, 3),
        ("0::/job", {"job/memory.max": 4 * GB, "other/memory.max": GB}, 4),
        ("5:cpu,cpuacct:/\n4:memory:/job", {"memory/job/memory.limit_in_bytes": 5 * GB}, 5),
    ],
)
def test_the_tightest_control_group_decides(limit, membership, files, gigabytes):
    assert_limit(16)
    limit(membership, files)
    assert_limit(gigabytes)


@pytest.mark.parametrize(("kind", "gigabytes"), [("RLIMIT_AS", 4), ("RLIMIT_DATA", 6)])
def test_ulimit_binds_each_process_and_not_their_sum(limit, monkeypatch, kind, gigabytes):
    limits, none = {getattr(resource, kind): (6 * GB, 9 * GB)}, (resource.RLIM_INFINITY,) * 2
    monkeypatch.setattr("resource.getrlimit", lambda asked: limits.get(asked, none))
    monkeypatch.setattr("psutil.Process.memory_info", lambda _: SimpleNamespace(vms=3 * GB, rss=GB))
    assert_limit(gigabytes)
    assert Demand(4 * GB, "").at_once() == 4


def test_runs_that_fit_alone_may_not_fit_together(limit):
    limit("0::/", {"memory.max": 5 * GB})
    assert [Demand(size * GB, "").at_once() for size in (1, 2, 3, 9)] == [5, 2, 1, 1]


@pytest.mark.parametrize(("room", "pools"), [(1.5, [1]), (2.5, [2]), (9, [3])])
def test_run_many_starts_no_more_workers_than_fit(limit, monkeypatch, room, pools):
    def in_turn(jobs, objects, workers):
        started.append(workers)
        return running(jobs, objects, 1)

    started, running = [], parallel._running
    each = preflight.memory(planned("random", **SMALL)).bytes
    monkeypatch.setattr(parallel, "_running", in_turn)
    limit("0::/", {"memory.max": int(room * each)})
    outcomes = coevo.run_many(["random", lambda arena: arena.sizes], 2, cores=3, **SMALL)
    assert (started, outcomes["success"].size) == (pools, 4)


def test_a_run_beyond_its_control_group_is_refused(limit):
    limit("0::/", {"memory.max": GB})
    with pytest.raises(BeyondMemory, match=r"lattice_size 300.*limit here is 1\.0 GB"):
        coevo.run("random", lattice_size=300)


@pytest.mark.parametrize("start", [preflight.memory, execute])
def test_too_many_samples_of_many_variables_are_refused_before_they_are_drawn(limit, start):
    variables = {f"x{index}": [0, 1] for index in range(1000)}
    wide = {"formula": "x0", "variables": variables, "samples": 10_000_000}
    with pytest.raises(BeyondMemory, match="10,000,000 problems of 1,000 variables need"):
        start(planned(problems={"wide": wide}, problem="wide"))
