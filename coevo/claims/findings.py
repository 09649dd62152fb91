"""From the rows of `claims.csv` to sentences that are true whatever the verdicts are."""

from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import pandas as pd

from coevo.analysis.statistics import LEVEL
from coevo.claims.evidence import INCONCLUSIVE, NOT_REPLICATED, REPLICATED
from coevo.claims.verdicts import BETWEEN_FORMS, VERDICTS

Row = dict[str, Any]
BY_FORM = {
    "measure": "measure",
    "found": "replicated",
    "test": "test",
    "verdict": "form_verdicts",
    "sensitivity": "sensitivity",
}


class Findings:
    """The claims, each with its `fresh` row from a second set of runs, or None.

    Methods choose claims by ids, which are separated by spaces and may hold a `*`.
    """

    def __init__(self, claims: Path, confirmation: Path | None = None) -> None:
        fresh = {row["id"]: row for row in _read(confirmation)} if confirmation else {}
        self.confirmed = bool(fresh)
        self._rows = [{**row, "fresh": fresh.get(row["id"])} for row in _read(claims)]

    def rows(self, ids: str = "*", paper: str | None = None) -> list[Row]:
        chosen: dict[str, Row] = {}
        for pattern in ids.split():
            matches = {row["id"]: row for row in self._rows if fnmatchcase(row["id"], pattern)}
            if not matches:
                raise KeyError(f"no claim has the id {pattern}")
            chosen |= matches
        return [row for row in chosen.values() if paper in (None, row["paper"])]

    def verdict(self, ids: str) -> str:
        """On the statement that all these claims are true."""
        return _joint(self.rows(ids))

    def say(self, ids: str, statement: str, denial: str = "") -> str:
        """`denial` is for when every one of the claims fails."""
        rows = self.rows(ids)
        if (verdict := _joint(rows)) == REPLICATED:
            return f"{statement[0].upper()}{statement[1:]}."
        if denial and all(_standing(row) == NOT_REPLICATED for row in rows):
            return denial
        if verdict == NOT_REPLICATED:
            return f"Our runs contradict the claim that {statement}."
        if any(_depends_on_the_measure(row["fresh"] or row) for row in rows):
            return f"Whether {statement} depends on the measure."
        return self._open(statement)

    def say_each(self, statements: dict[str, str]) -> str:
        """Several statements by their ids. Those that stay open share the last sentence."""
        sentences = {statement: self.say(ids, statement) for ids, statement in statements.items()}
        unsettled = [each for each, text in sentences.items() if text == self._open(each)]
        texts = [text for each, text in sentences.items() if each not in unsettled]
        return " ".join(texts + [self._open(", or whether ".join(unsettled))] * bool(unsettled))

    def _open(self, statement: str) -> str:
        return f"Our runs do not settle whether {statement}."

    def changed(self, ids: str = "*") -> list[Row]:
        """The claims to which the fresh runs give another verdict."""
        rows = [row for row in self.rows(ids) if row["fresh"]]
        return [row for row in rows if row["fresh"]["verdict"] != row["verdict"]]

    def failures_by_chance(self) -> float:
        """Each published rate and size has its own interval, which can miss."""
        return LEVEL * sum(row["kind"] in ("rate", "size") for row in self._rows)

    @staticmethod
    def counts(rows: list[Row]) -> dict[str, int]:
        found = Counter(row["verdict"] for row in rows)
        return {verdict: found[verdict] for verdict in VERDICTS if found[verdict]}


def _read(path: Path) -> list[Row]:
    rows = pd.read_csv(path, keep_default_na=False, dtype={"section": str}).to_dict("records")
    for row in rows:
        columns = (row[column].split(BETWEEN_FORMS) for column in BY_FORM.values())
        row["forms"] = [
            dict(zip(BY_FORM, form, strict=True)) for form in zip(*columns, strict=True)
        ]
        row["superseded"] = list(filter(None, row["superseded"].split(BETWEEN_FORMS)))
    return rows


def _standing(row: Row) -> str:
    """Fresh runs can settle an open claim, or reopen a settled one."""
    first, fresh = row["verdict"], (row["fresh"] or row)["verdict"]
    return fresh if first in (fresh, INCONCLUSIVE) else INCONCLUSIVE


def _joint(rows: list[Row]) -> str:
    verdicts = set(map(_standing, rows))
    if NOT_REPLICATED in verdicts:
        return NOT_REPLICATED
    return REPLICATED if verdicts == {REPLICATED} else INCONCLUSIVE


def _depends_on_the_measure(row: Row) -> bool:
    return row["flips"] or {REPLICATED, NOT_REPLICATED} <= {f["verdict"] for f in row["forms"]}
