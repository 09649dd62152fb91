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
SUPERSEDED = ". Superseded form: "  # in a form's result, before each form that it replaced
BY_FORM = ("measure", "replicated", "test", "form_verdicts")
SETTLED = {
    REPLICATED: "The fresh runs settle it: yes.",
    NOT_REPLICATED: "The fresh runs settle it: no.",
}
REVISED = {
    REPLICATED: "The fresh runs bear the claim out, however.",
    NOT_REPLICATED: "The fresh runs contradict the claim, however.",
    INCONCLUSIVE: "The fresh runs leave the claim open.",
}


class Findings:
    """The claims, each with its `fresh` row from a second set of runs, or None.

    Methods choose claims by ids, which are separated by spaces and may hold a `*`.
    """

    def __init__(self, claims: Path, confirmation: Path | None = None) -> None:
        fresh = {row["id"]: row for row in _read(confirmation)} if confirmation else {}
        self.confirmed = bool(fresh)
        self._runs = "The first runs" if fresh else "Our runs"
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
        verdict = _joint(rows)
        if verdict == REPLICATED:
            text = f"{statement[0].upper()}{statement[1:]}."
        elif denial and all(row["verdict"] == NOT_REPLICATED for row in rows):
            text = denial
        elif verdict == NOT_REPLICATED:
            text = f"{self._runs} contradict the claim that {statement}."
        elif any(map(_forms_conflict, rows)):
            text = f"Whether {statement} depends on the measure."
        else:
            text = self._open(statement)
        fresh = [row["fresh"] for row in rows]
        if all(fresh) and (second := _joint(fresh)) != verdict:
            text += " " + (SETTLED if verdict == INCONCLUSIVE else REVISED)[second]
        return text

    def say_each(self, statements: dict[str, str]) -> str:
        """Several statements by their ids. Those that stay open share the last sentence."""
        sentences = {statement: self.say(ids, statement) for ids, statement in statements.items()}
        unsettled = [each for each, text in sentences.items() if text == self._open(each)]
        texts = [text for each, text in sentences.items() if each not in unsettled]
        return " ".join(texts + [self._open(", or whether ".join(unsettled))] * bool(unsettled))

    def _open(self, statement: str) -> str:
        return f"{self._runs} do not settle whether {statement}."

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
        parts = zip(*(row[column].split(BETWEEN_FORMS) for column in BY_FORM), strict=True)
        row["forms"] = [
            dict(zip(("measure", "found", "test", "verdict"), p, strict=True)) for p in parts
        ]
    return rows


def _joint(rows: list[Row]) -> str:
    verdicts = {row["verdict"] for row in rows}
    if NOT_REPLICATED in verdicts:
        return NOT_REPLICATED
    return REPLICATED if verdicts == {REPLICATED} else INCONCLUSIVE


def _forms_conflict(row: Row) -> bool:
    return {REPLICATED, NOT_REPLICATED} <= {form["verdict"] for form in row["forms"]}
