"""The cluster profiles give the same results as a local run."""

import os
import subprocess

import pytest
from helpers import ROOT
from project import Project


@pytest.mark.slurm
def test_the_quick_config_through_a_real_slurm(tmp_path):
    local, cluster = (Project.copied(tmp_path / name) for name in ("local", "cluster"))
    local.snakemake()
    cluster.cores = ()
    printed = cluster.snakemake(
        "--profile", "workflow/profiles/slurm", "--default-resources", "slurm_partition=main"
    )
    assert "submitted with SLURM jobid" in printed
    assert cluster.digests() == local.digests()
    for name in ("claims.csv", "report.html"):
        assert (cluster.results / name).read_text() == (local.results / name).read_text()


@pytest.mark.slurm
def test_the_generic_profile_bundles_runs(tmp_path):
    local, cluster = (Project.copied(tmp_path / name) for name in ("local", "cluster"))
    target = "results/quick/tables/williams_table_3_3.csv"
    local.snakemake(target)
    cluster.cores = ()
    submit = "sbatch --parsable --mem {resources.mem_mb} --time {resources.runtime} -c {threads}"
    printed = cluster.snakemake(
        target, "--profile", "workflow/profiles/generic", "--cluster-generic-submit-cmd", submit
    )
    assert printed.count("Submitted group job") == 1
    assert cluster.digests() == local.digests()


def test_the_slurm_script_leaves_an_existing_set_up_alone(tmp_path):
    script, environment = ROOT / "tests/workflow/slurm.sh", {**os.environ, "SLURM_CONF": "theirs"}
    done = subprocess.run([script, "touch", tmp_path / "ran"], env=environment, capture_output=True)
    assert b"already has a SLURM set-up" in done.stderr
    assert not (tmp_path / "ran").exists()
