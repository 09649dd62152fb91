"""What the generic profile makes of each scheduler's replies."""

import runpy

import pytest
from helpers import ROOT

COMMANDS = runpy.run_path(str(ROOT / "workflow/profiles/generic/cluster.py"))
FORGOTTEN = [
    ("squeue", "12", "slurm_load_jobs error: Invalid job id specified"),
    ("bjobs", "Job <12> is submitted to queue <normal>.", "Job <12> is not found"),
    ("qstat", "12.pbs", "qstat: 12.pbs Job has finished, use -x or -H"),
    ("qstat SGE", "12", "Following jobs do not exist: 12"),
]


@pytest.fixture
def mock(tmp_path, monkeypatch):
    """Makes a program that gives this answer. Returns the file in which it notes the job."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("SGE_ROOT", raising=False)

    def make(program, answer):
        path = tmp_path / program.split()[0]
        path.write_text(f'#!/bin/sh\nfor job; do :; done; echo $job >"$0.job"; echo "{answer}"')
        path.chmod(0o755)
        if "SGE" in program:
            monkeypatch.setenv("SGE_ROOT", "/")
        return path.with_suffix(".job")

    return make


@pytest.mark.parametrize(
    ("program", "submitted", "answer", "expected"),
    [
        ("squeue", "Submitted batch job 12", "COMPLETING", "running"),
        ("squeue", "12;cluster", "OUT_OF_MEMORY", "failed"),
        ("squeue", "12", "slurm_load_jobs error: Socket timed out", "running"),
        ("bjobs", "Job <12> is submitted to queue <normal>.", "PEND", "running"),
        ("bjobs", "Job <12> is submitted to queue <normal>.", "EXIT", "failed"),
        ("bjobs", "Job <12> is submitted to queue <normal>.", "DONE", "success"),
        ("qstat", "12.pbs", "job_state = R", "running"),
        ("qstat", "12.pbs", "job_state = C exit_status = 271", "failed"),
        ("qstat SGE", "12", "job_number: 12", "running"),
        ("qstat", "12.pbs", "job_state = C exit_status = 0", "success"),
    ],
)
def test_each_schedulers_answer(program, submitted, answer, expected, mock):
    asked = mock(program, answer)
    assert COMMANDS["status"](submitted) == expected
    assert asked.read_text().strip() == ("12.pbs" if "pbs" in submitted else "12")


@pytest.mark.parametrize(("program", "submitted", "answer"), FORGOTTEN)
def test_a_forgotten_job_succeeds_only_by_its_own_receipt(program, submitted, answer, mock):
    mock(program, answer)
    COMMANDS["RECEIPTS"].mkdir(parents=True)
    (COMMANDS["RECEIPTS"] / "123.done").touch()
    assert COMMANDS["status"](submitted) == "failed"
    (COMMANDS["RECEIPTS"] / ("12.pbs.done" if "pbs" in submitted else "12.done")).touch()
    assert COMMANDS["status"](submitted) == "success"
    assert COMMANDS["status"](submitted) == "failed"  # a later job with the same number


@pytest.mark.parametrize(
    ("account", "expected"),
    [
        ("failed 0 exit_status 0", "success"),
        ("failed 0 exit_status 137", "failed"),
        ("failed 26 : opening input/output file exit_status 0", "failed"),
    ],
)
def test_a_forgotten_job_is_looked_up_in_the_accounts(account, expected, mock):
    mock("qstat SGE", "Following jobs do not exist: 12")
    mock("qacct", account)
    assert COMMANDS["status"]("12") == expected
