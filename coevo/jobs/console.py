"""What the workflow prints: two lines a job, and at the end the results."""

import csv
import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

PAPERS = {"williams": "Williams (2004)", "sim_jun": "Sim and Jun (1998)"}
ROUTINE = ("job_info", "group_info", "job_started", "job_finished")  # Snakemake's log events
LONGEST_TABLE = 22


def shorten(logger: logging.Logger) -> None:
    """Leave the console each job's own line and the count. The log file keeps every job."""
    for handler in logger.handlers:
        if isinstance(handler, logging.StreamHandler) and not hasattr(handler, "baseFilename"):
            handler.addFilter(_is_news)


def _is_news(record: logging.LogRecord) -> bool:
    event, text = getattr(record, "event", None), str(record.msg)
    if event == "job_error":  # the job has said what went wrong, and these can run to pages
        vars(record).update(input=[], shellcmd=None)
    return (
        event not in ROUTINE and not text.startswith("Select jobs") and "-m coevo.jobs" not in text
    )


def headlines(results: str, experiments: Iterable[str], since: float) -> str:
    """The main result and the path of each report that was written `since` that time."""
    lines = []
    for name in experiments:
        folder = Path(results, "experiments", name)
        if _is_new(folder / "report.html", since):
            lines += ["", f"Successful runs of {name}:", *_table(folder / "tables/success.md")]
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
