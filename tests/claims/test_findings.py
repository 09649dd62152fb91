"""The report's sentences follow the verdicts, of the first runs and of the fresh ones."""

import pandas as pd
import pytest

from coevo.claims.evidence import Evidence
from coevo.claims.findings import Findings
from coevo.claims.verdicts import Claim, decide

YES, NO, UNSURE = "replicated", "not replicated", "inconclusive"


@pytest.fixture
def findings(tmp_path):
    def written(name, verdicts):
        claims = [
            Claim(
                id,
                "1",
                id,
                "",
                {v + str(i): Evidence("", "x", "t", v) for i, v in enumerate(forms)},
            )
            for id, forms in verdicts.items()
        ]
        pd.DataFrame(decide(claims)).assign(paper="p").to_csv(tmp_path / name)
        return tmp_path / name

    return lambda first, fresh=None: Findings(written("1", first), fresh and written("2", fresh))


@pytest.mark.parametrize(
    ("a", "b", "sentence"),
    [
        ([YES], [YES], "It rains."),
        ([NO], [NO], "It is dry."),
        ([YES], [NO], "Our runs contradict the claim that it rains."),
        ([YES], [UNSURE], "Our runs do not settle whether it rains."),
        ([YES], [YES, NO], "Whether it rains depends on the measure."),
    ],
)
def test_a_sentence_about_several_claims(findings, a, b, sentence):
    assert findings({"q.a": a, "q.b": b}).say("q.*", "it rains", "It is dry.") == sentence


@pytest.mark.parametrize(
    ("first", "fresh", "sentence"),
    [
        (YES, YES, "It rains."),
        (UNSURE, YES, "It rains."),
        (UNSURE, NO, "Our runs contradict the claim that it rains."),
        (YES, NO, "Our runs do not settle whether it rains."),
        (NO, UNSURE, "Our runs do not settle whether it rains."),
    ],
)
def test_fresh_runs_settle_or_reopen_a_claim(findings, first, fresh, sentence):
    both = findings({"a": [first], "b": [YES]}, {"other": [NO], "a": [fresh]})
    assert both.say("a", "it rains") == sentence
    assert both.say("b", "it snows") == "It snows."
    assert [row["id"] for row in both.changed()] == ["a"] * (first != fresh)


def test_open_questions_share_one_sentence(findings):
    some = findings({"a": [UNSURE], "b": [YES], "c": [UNSURE]})
    assert some.say_each({"a": "it rains", "b": "it snows", "c": "it hails"}) == (
        "It snows. Our runs do not settle whether it rains, or whether it hails."
    )


def test_a_mistyped_id_is_an_error(findings):
    with pytest.raises(KeyError, match="no claim has the id b"):
        findings({"a": [YES]}).say("a b", "it rains")
