"""The whole workflow in miniature, and exactly what each kind of change reruns."""

import json
import re
import shutil

import pandas as pd
import pytest
from helpers import METHODS
from project import PARTS, Project

import coevo

SPATIAL = {f"williams/{method}/{seed}" for method in METHODS for seed in (0, 1)}
SPATIAL |= {f"pagie_hogeweg/coevolution/{seed}" for seed in (0, 1)}
TABLE = "results/quick/tables/williams_table_3_2.csv"
SNAKEMAKES_PROGRESS = re.compile(r"\[.*\]$|Select jobs|Execute \d|Finished jobid|\d+ of \d+ steps")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project.copied(tmp_path_factory.mktemp("first") / "a café")
    project.printed = project.snakemake()
    return project


@pytest.fixture
def project(finished, tmp_path):
    """The finished project, moved to another folder."""
    return Project.copied(tmp_path / "moved", finished.folder, (*PARTS, "results", ".snakemake"))


def test_everything_is_made_and_only_in_its_own_folder(finished):
    assert [path.name for path in (finished.folder / "results").iterdir()] == ["quick"]
    numbers = (
        [(2, n) for n in range(1, 5)]
        + [(3, n) for n in range(1, 7)]
        + [(4, n) for n in range(1, 8)]
    )
    figures = [f"williams_figure_{chapter}_{n}" for chapter, n in numbers]
    for name in figures + [f"sim_jun_figure_{n}" for n in range(1, 5)]:
        assert (finished.results / "figures" / f"{name}.png").read_bytes().startswith(b"\x89PNG")
        assert (finished.results / "figures" / f"{name}.pdf").read_bytes().startswith(b"%PDF")


def test_tables_count_what_the_histories_hold(finished):
    table = pd.read_csv(finished.folder / TABLE, index_col="method")
    for method in METHODS:
        paths = (finished.results / "runs" / "williams" / method).glob("*.nc")
        assert table.loc[method, "successes"] == sum(
            coevo.open_history(p)["success"] for p in paths
        )
    assert 0 < table["successes"].sum() < table["runs"].sum()


def test_the_report_is_self_contained_and_says_that_the_settings_differ(finished):
    page, claims = (
        (finished.results / "report.html").read_text(),
        pd.read_csv(finished.results / "claims.csv"),
    )
    assert (
        page.count('src="')
        == page.count('src="data:')
        == len(list(finished.results.glob("figures/*.png")))
    )
    assert "lattice_size is 12, not 50" in page
    assert "false_peaks: generations is 40, not 200" in page
    for paper in ("williams", "sim_jun"):
        count = ((claims["paper"] == paper) & (claims["verdict"] == "inconclusive")).sum()
        assert f"{count} inconclusive" in page


def test_we_add_two_lines_a_job_to_the_console_and_end_with_the_result(finished):
    lines = finished.printed.partition("\ntotal ")[2].splitlines()
    lines = [line for line in lines if line and not SNAKEMAKES_PROGRESS.match(line)]
    jobs = int(lines[0])
    assert 2 * jobs - 2 <= len(lines) <= 2 * jobs + 20
    assert max(map(len, lines)) < 200
    ending = "\n".join(lines[-16:])
    assert (finished.results / "tables" / "williams_table_3_2.md").read_text().strip() in ending
    assert re.search(r"Claims of Williams \(2004\): .*\d+ inconclusive", ending)
    assert "Report: results/quick/report.html" in ending


def test_every_table_and_figure_is_a_rule_that_says_what_it_makes(finished):
    listed = finished.snakemake("--list-rules").splitlines()
    rules = {line.split()[0]: line for line in listed if line}
    stems = {path.stem for path in finished.results.glob("[tf]*s/*")}
    assert len(stems) > 30
    for name in (*stems, "outcomes", "parasite_density", "quality_clusters"):
        assert rules[name].endswith(".)")


def test_forcing_an_analysis_reruns_what_follows_and_no_run(project):
    pending = project.pending("all", "--forcerun", "parasite_density")
    assert {"analysis/williams/parasite_density", "figures/williams_figure_4_6"} < pending
    assert "claims" in pending
    assert not {name for name in pending if re.match(r"runs/|.*(figure_3|outcomes)", name)}


def test_snakemakes_own_report(project):
    project.snakemake("--report", "own.html")
    assert "williams_figure_4_6.png" in (project.folder / "own.html").read_text()


def test_a_second_call_does_nothing_even_after_a_move(project):
    assert "Nothing to be done" in project.snakemake()


def test_a_deleted_figure_rebuilds_itself_and_the_report(project):
    (project.results / "figures" / "williams_figure_4_6.png").unlink()
    assert project.pending() == {"figures/williams_figure_4_6", "report"}


def test_a_deleted_analysis_is_made_again(project):
    (project.results / "analysis" / "williams" / "exact_hosts.nc").unlink()
    made = {"analysis/williams/exact_hosts", "tables/williams_exact_hosts", "report"}
    assert project.pending() == made


def test_a_deleted_history_reruns_one_run(project):
    (project.results / "runs" / "williams" / "random" / "1.nc").unlink()
    assert project.pending_runs() == {"williams/random/1"}


def test_more_seeds_run_only_the_new_ones(project):
    assert project.pending_runs("--config", "seeds=3") == {name[:-1] + "2" for name in SPATIAL}


def test_fewer_seeds_rebuild_the_tables_from_just_those(project):
    assert "spatial_run" not in project.snakemake("williams_table_3_2", "--config", "seeds=1")
    assert set(pd.read_csv(project.folder / TABLE)["runs"]) == {1}


@pytest.mark.parametrize(
    ("setting", "affected"),
    [
        ("parasite_mutation_rate=0.2", {name for name in SPATIAL if "coevolution" in name}),
        ("high_quality=1e-5", set()),
        (
            "schema_experiments={traps_20: {settings: {gains: sum_of_squares}}}",
            {"traps_20/host_parasite"},
        ),
    ],
)
def test_a_setting_reruns_just_the_runs_that_it_affects(project, setting, affected):
    assert project.pending_runs("--config", setting) == affected


def test_another_baseline_reruns_the_analyses_and_no_run(project):
    order = f"experiments={{williams: {{methods: {METHODS[::-1]}}}}}"
    pending = project.pending("--config", order)
    assert "analysis/williams/outcomes" in pending
    assert not any(name.startswith("runs/") for name in pending)


def test_results_copied_without_snakemakes_records_are_still_checked(project):
    shutil.rmtree(project.folder / ".snakemake")
    pending = project.pending("--config", "sample_size=5")
    assert {name for name in pending if name.startswith("runs/")} == {
        f"runs/williams/random/{n}" for n in (0, 1)
    }
    assert "figures/sim_jun_figure_1" in pending


def test_a_table_is_made_again_if_its_histories_are_gone(project):
    """Nothing else can show that it is current."""
    for folder in ("runs", "analysis"):
        shutil.rmtree(project.results / folder)
    assert "Run random with seed 1" in project.snakemake(TABLE, "--dry-run")


def test_a_single_table_can_be_the_first_target(tmp_path):
    printed = Project.copied(tmp_path / "new").snakemake("williams_table_3_2", "--dry-run")
    assert "Run random with seed 1" in printed


def test_an_edited_plot_or_analysis_reruns_no_run(project):
    project.edit("coevo/render/diversity.py", "(bits)", "in bits")
    figures = {f"figures/williams_figure_4_{n}" for n in range(1, 6)}
    assert project.pending() == {*figures, "figures/williams_diversity", "report"}
    project.edit("coevo/analysis/diversity.py", "np.log(2)", "np.log(10)")
    project.edit("config/published.yaml", "final_size: 44", "final_size: 45")
    pending = project.pending()
    assert {"analysis/williams/entropy", "tables/williams_table_3_1"} <= pending
    assert not any(name.startswith("runs/") for name in pending)


def test_a_comment_reruns_nothing(project):
    for path in ("coevo/lattice/evolve.py", "coevo/lattice/settings.py", "coevo/render/style.py"):
        project.edit(path, "\n\n\n", "\n\n\n# A remark.\n")
    assert project.pending() == set()


def test_an_edit_to_what_both_engines_share_reruns_every_run(project):
    project.edit("coevo/history/runs.py", "\nimport ", "\nimport os\nimport ")
    assert len(project.pending_runs()) == len(project.digests())


def test_an_edited_engine_reruns_its_runs_with_fresh_kernels(project):
    project.edit("coevo/domains/trees/tape.py", "value * load(", "value + load(")
    assert project.pending_runs() == SPATIAL
    before = project.digests()
    project.snakemake("results/quick/runs/williams/complete/0.nc")
    assert [str(run) for run, digest in project.digests().items() if digest != before[run]] == [
        "williams/complete/0.nc"
    ]


def test_a_damaged_history_stops_the_workflow_and_is_computed_again_once_deleted(project):
    history = project.results / "runs" / "williams" / "random" / "1.nc"
    whole = coevo.open_history(history)
    for path in (history, *(project.results / "store").glob("*/*.nc")):
        path.write_bytes(b"")
    assert "random/1.nc is damaged" in project.snakemake(succeeds=False)
    history.unlink()
    project.snakemake(history.relative_to(project.folder))
    assert coevo.open_history(history).identical(whole)


def test_other_settings_never_replace_the_committed_reference(project):
    printed = project.snakemake("reference", "--config", "results_dir=results", succeeds=False)
    assert "this config changes generations" in printed
    assert not (project.folder / "results" / "reference").exists()


def test_a_study_has_its_own_reference_and_verify_says_which_runs_differ(project):
    study = "experiments={mine: {methods: [random, complete], seeds: {complete: 1}}}"
    own = ("--config", study, "reference_dir=results/quick/reference")
    printed = project.snakemake("reference", *own, "reference_studies=[mine]")
    assert printed.count("from the store") == 3  # these are runs of the replication too
    summary = pd.read_csv(project.results / "reference/experiments/mine/tables/summary.csv")
    assert list(summary["runs"]) == [2, 1]
    own += ("reference_studies=[mine, space]",)
    shutil.rmtree(project.results / "reference/experiments")
    assert "1 of 1 steps" in project.snakemake("reference_mine", *own)
    assert summary.equals(
        pd.read_csv(project.results / "reference/experiments/mine/tables/summary.csv")
    )

    (project.results / "runs" / "mine" / "random" / "0.nc").unlink()
    assert "30 of 30 histories match the reference. So do all" in project.snakemake("verify", *own)

    digests = project.results / "reference" / "digests.csv"
    table = pd.read_csv(digests, dtype=str, index_col="run")
    table.loc["runs/williams/random/0.nc", "data"] = "0"
    table.to_csv(digests)
    shutil.rmtree(project.results / "runs" / "cart_pole")
    printed = project.snakemake("verify", *own, "verify_seeds=1", succeeds=False)
    assert "runs/williams/random/0.nc: differs\n11 of 12 histories match" in printed
    assert not (project.results / "runs" / "cart_pole").exists()


def test_a_sweep_runs_a_baseline_that_ignores_it_once_and_compares_it_with_others_only(project):
    sweep = "{methods: [complete, random], sweep: {sample_size: [9, 3]}, seeds: {random: 1}}"
    printed = project.snakemake("e", "--config", f"experiments={{e: {sweep}}}")
    assert len(list(project.results.glob("runs/e__*/complete/*.nc"))) == 2
    compared = pd.read_csv(project.results / "experiments/e/tables/comparisons.csv")
    assert list(compared["method"]) == ["random"] * 3
    assert len(pd.read_csv(project.results / "experiments/e/runs.csv")) == 6
    assert "Report: results/quick/experiments/e/report.html" in printed


def test_a_history_holds_the_settings_of_its_run(finished):
    history = coevo.open_history(
        finished.results / "runs" / "pagie_hogeweg" / "coevolution" / "1.nc"
    )
    settings = json.loads(history.attrs["settings"])
    assert (settings["lattice_size"], settings["seed"], settings["parasite_start"]) == (
        12,
        1,
        [0.2, 0.2],
    )
    alone = coevo.run(
        "coevolution",
        1,
        config=finished.folder / "config" / "quick.yaml",
        experiment="pagie_hogeweg",
    )
    assert alone.identical(history)
