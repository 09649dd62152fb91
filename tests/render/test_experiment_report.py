"""The workflow's report of an experiment on a game."""

from helpers import ROOT
from project import Project

GAME = """
def random_hosts(rng, count): return rng.random(count)
def random_problems(rng, count): return rng.random(count)
def mutate(rng, hosts): return hosts
def mutate_problems(rng, problems): return problems
def payoffs(rng, hosts, problems): return 0 * hosts + 2, 0 * hosts + 7
"""
CONFIG = """
problems: {game: {domain: game.py}}
experiments:
  mine:
    methods: [coevolution]
    problems: [game]
    seeds: 1
    labels: {coevolution: <b>Ours}
    settings: {lattice_size: 3, generations: 2, crossover_rate: 0}
"""


def test_a_game_is_reported_by_its_payoffs(tmp_path):
    (tmp_path / "game.py").write_text(GAME)
    (tmp_path / "mine.yaml").write_text(CONFIG)
    project = Project(tmp_path)
    project.configfiles = ["mine.yaml"]
    printed = project.snakemake("mine", "--snakefile", str(ROOT / "Snakefile"))
    assert "Error" not in printed
    assert "7 [7, 7]" in printed.partition("Medians [and quartiles] of mine")[2]

    folder = tmp_path / "results" / "experiments" / "mine"
    assert {path.stem for path in folder.glob("*/*")} == {
        "summary",
        "comparisons",
        "hosts",
        "payoffs",
    }
    page = (folder / "report.html").read_text()
    assert page.count("<td>&lt;b&gt;Ours</td>") == 2 and "Success" not in page
