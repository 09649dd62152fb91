"""A claim, and how the evidence on its forms becomes one verdict."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from coevo.analysis.statistics import LEVEL, holm
from coevo.claims.evidence import (
    INCONCLUSIVE,
    NO_DATA,
    NOT_REPLICATED,
    NOT_TESTABLE,
    REPLICATED,
    Evidence,
)

VERDICTS = (REPLICATED, NOT_REPLICATED, INCONCLUSIVE, NOT_TESTABLE)
BETWEEN_FORMS = " | "
LEANS = {True: "leans for", False: "leans against"}


@dataclass(frozen=True)
class Claim:
    id: str  # "question.name"; the report groups claims by the question
    section: str
    claim: str
    published: str  # the paper's numbers, or its key words
    forms: dict[str, Evidence]  # for each fair measure of the sentence, what it found
    data_in_view: bool = False  # a form was chosen after the replication's runs had been seen
    calibrated: bool = False  # the published value informed one of our defaults
    testable: bool = True  # False where the paper omits details that the result depends on
    primary: bool = False  # made in the paper's abstract or conclusion
    headline: str = ""  # our result in a few words, if the forms' figures do not say it
    superseded: dict[str, Evidence] = field(default_factory=dict)  # shown, but never counted


def decide(claims: Iterable[Claim]) -> Iterator[dict[str, Any]]:
    """A row for each of one paper's claims. All their directions share one Holm's correction."""
    claims = list(claims)
    family = [e.p for c in claims for e in c.forms.values() if e.p is not None]

    def besides(form: Evidence) -> list[float]:
        others = family.copy()
        if form.p is not None:
            others.remove(form.p)
        return others

    for claim in claims:
        forms = list(claim.forms.values())
        p_values = [_corrected(form, besides(form)) for form in forms]
        verdicts = [
            INCONCLUSIVE if _flips(form) else _verdict(form, p)
            for form, p in zip(forms, p_values, strict=True)
        ]
        agreed = verdicts[0] if len(set(verdicts)) == 1 else INCONCLUSIVE
        known = [p for p in p_values if p is not None]
        yield {
            "section": claim.section,
            "claim": claim.claim,
            "published": claim.published,
            "replicated": BETWEEN_FORMS.join(form.found for form in forms),
            "verdict": agreed if claim.testable else NOT_TESTABLE,
            "reconstruction": "" if claim.testable else agreed,
            "measure": BETWEEN_FORMS.join(claim.forms),
            "kind": BETWEEN_FORMS.join(dict.fromkeys(form.kind for form in forms)),
            "test": BETWEEN_FORMS.join(map(_test, forms, p_values, strict=True)),
            "p_holm": f"{max(known):.2g}" if known else "",
            "calibrated": claim.calibrated,
            "id": claim.id,
            "form_verdicts": BETWEEN_FORMS.join(verdicts),
            "data_in_view": claim.data_in_view,
            "primary": claim.primary,
            "headline": claim.headline or "; ".join(form.figure for form in forms if form.figure),
            "sensitivity": BETWEEN_FORMS.join(_sensitivity(form, besides(form)) for form in forms),
            "flips": any(map(_flips, forms)),
            "superseded": BETWEEN_FORMS.join(
                f"{measure}: {form.found} ({_verdict(form, _corrected(form, family))})"
                for measure, form in claim.superseded.items()
            ),
        }


def _verdict(form: Evidence, corrected_p: float | None) -> str:
    if corrected_p is None or corrected_p >= LEVEL:
        return form.verdict
    return REPLICATED if form.as_claimed else NOT_REPLICATED


def _flips(form: Evidence) -> bool:
    """Whether another fair threshold or margin puts the estimate on the other side."""
    tried = (each for values in form.moves.values() for each in values.values())
    return any(each.as_claimed != form.as_claimed for each in tried if each is not NO_DATA)


def _sensitivity(form: Evidence, others: list[float]) -> str:
    """Such as "margin 0.5: leans for, 1: replicated, 2: replicated"."""

    def outcome(evidence: Evidence) -> str:
        if evidence is NO_DATA:
            return "no data"
        verdict = _verdict(evidence, _corrected(evidence, others))
        return LEANS[evidence.as_claimed] if verdict == INCONCLUSIVE else verdict

    def line(name: str, values: Mapping[str, Evidence]) -> str:
        differ = len({each.figure for each in values.values()}) > 1
        return f"{name} " + ", ".join(
            f"{value}: {outcome(each)}" + f" ({each.figure})" * bool(differ and each.figure)
            for value, each in values.items()
        )

    return "; ".join(line(name, values) for name, values in form.moves.items())


def _corrected(form: Evidence, others: list[float]) -> float | None:
    return None if form.p is None else float(holm([form.p, *others])[0])


def _test(form: Evidence, corrected_p: float | None) -> str:
    if corrected_p is None:
        return form.test
    return f"{form.test}, corrected p " + (
        f"= {corrected_p:.2g}" if corrected_p >= 1e-3 else "< 0.001"
    )
