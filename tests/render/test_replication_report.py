"""The report says what the verdicts say, on planted data."""

import html
import json
import re

import planted
import planted_sim_jun
import pytest
import xarray as xr
from helpers import ROOT, planned

from coevo.analysis import departures
from coevo.claims import evidence
from coevo.config.yaml_text import read_yaml
from coevo.render.claims import claims_table
from coevo.render.replication_report import replication_report

STEMS = read_yaml(ROOT / "workflow" / "report" / "captions.yaml")
NAMES = [f"{folder}/{stem}" for folder in ("figures", "tables") for stem in STEMS]
WRONG = {"failing": [("host_parasite", "eq. 16", "parasites' own")]}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """A function from two worlds, "right" or "wrong", to the text of their report."""
    folder, worlds = tmp_path_factory.mktemp("report"), {}
    files = {name: folder / f"{name}.html" for name in NAMES}
    for name, path in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"[{name}]")
    settings = json.dumps(planned().model_dump(mode="json"))

    def text(first, fresh=None):
        texts = dict.fromkeys(files, ("Title", "<b>Caption"))
        page = replication_report(
            folder / first, files, texts, *worlds[first], {}, fresh and folder / fresh
        )
        return " ".join(html.unescape(re.sub(r"(?s)<style.*</style>|<[^>]+>", "", page)).split())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evidence, "RESAMPLES", 200)
        patch.setattr(departures, "from_williams", lambda *_: [])
        patch.setattr(departures, "from_sim_jun", lambda _: [])
        for name, williams, sim_jun in (
            ("right", planted.williams(), planted_sim_jun.sim_jun()),
            ("wrong", planted.williams(complete={"rate": 0.9}), planted_sim_jun.sim_jun(**WRONG)),
        ):
            (folder / name).write_text(claims_table(williams, sim_jun).as_text(".csv"), "utf-8")
            for key in ("outcomes", "central_start"):
                stored = xr.full_like(williams[key]["success"], settings, dtype=object)
                williams[key] = williams[key].assign(oversize_offspring=0, settings=stored)
            worlds[name] = williams, sim_jun
        yield text


def test_the_findings_follow_the_results(report):
    right, wrong = report("right"), report("wrong")
    assert "the main result replicates" in right
    assert "in 780 of 1,000 runs (published: 39 of 50)" in right
    assert "the theorem passes our test" in right
    assert "the main result does not replicate" in wrong
    assert "the theorem is not a strict bound" in wrong
    assert "fails in 1 of 100 cases" in wrong
    assert "fresh runs:" not in right


def test_every_item_is_shown_once_and_its_caption_stays_text(report):
    page = report("right")
    assert {page.count(f"[{name}]") for name in NAMES} == {1}
    assert page.count("<b>Caption Snakemake target:") == len(NAMES)


def test_a_second_set_of_runs_stands_beside_the_first(report):
    page = report("right", "wrong")
    assert "do not settle whether both methods with parasites beat all three without" in page
    assert "holds as a bound replicated fresh runs: not replicated" in page
    assert "Fresh runs: fails in 1 of 100 cases" in page


def test_the_primary_claims_come_first(report):
    lead = report("right").partition("What Williams built")[0]
    assert "Parasites target the weaknesses of their local hosts" in lead
    assert "Failed runs end with larger hosts" not in lead
