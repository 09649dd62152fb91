"""What the workflow prints when it ends: the results, or what went wrong."""

import csv
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

PAPERS = {"williams": "Williams (2004)", "sim_jun": "Sim and Jun (1998)"}
LONGEST_TABLE = 22
FAILED = "Failed: "  # in a job's log, before the cause


def first_failure(results: str, since: float) -> str:
    """Said again at the end, since Snakemake's list of the job's files can run to pages."""
    for log in Path(results, "logs").rglob("*.log"):
        if _is_new(log, since) and (cause := log.read_text("utf-8").partition(FAILED)[2]):
            return f"{cause}Log: {log}"
    return ""


def headlines(results: str, experiments: Mapping[str, Any], since: float) -> str:
    """The main result and the path of each report that was written `since` that time."""
    lines = []
    for name, experiment in experiments.items():
        folder = Path(results, "experiments", name)
        if _is_new(folder / "report.html", since):
            success = folder / "tables/success.md"  # a game has none
            if _is_new(success, since) and experiment.judge_by in (None, "success"):
                lines += ["", f"Successful runs of {name}:", *_table(success)]
            else:
                title = f"Medians [and quartiles] of {name}:"
                lines += ["", title, *_table(folder / "tables/summary.md")]
            lines += [f"Report: {folder / 'report.html'}"]
    if _is_new(report := Path(results, "report.html"), since):
        lines += ["", *_table(Path(results, "tables/williams_table_3_2.md")), ""]
        with Path(results, "claims.csv").open(encoding="utf-8", newline="") as file:
            claims = list(csv.DictReader(file))
        for paper, title in PAPERS.items():
            verdicts = Counter(claim["verdict"] for claim in claims if claim["paper"] == paper)
            counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
            lines += [f"Claims of {title}: {counts}."]
        lines += [f"Report: {report}"]
    return "\n".join(lines)


def _is_new(path: Path, since: float) -> bool:
    return path.exists() and path.stat().st_mtime >= since


def _table(path: Path) -> list[str]:
    lines = path.read_text("utf-8").splitlines()
    return lines if len(lines) <= LONGEST_TABLE else [*lines[:LONGEST_TABLE], "..."]
