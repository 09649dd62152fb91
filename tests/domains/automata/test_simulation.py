"""The automata kernel against a slow twin, known rules and cases worked by hand."""

import os
import subprocess
import sys

import numpy as np
import pytest

from coevo.domains.automata.simulation import from_hex, solves, space_time, to_hex
from coevo.errors import InputError
from coevo.support.jit import CPU_FEATURES

GKL = "005F005F005F005F005FFF5F005FFF5F"
EVOLVED = "0504058705000F77037755837BFFB77F"


def rule_of(function):
    """The rule whose output is a function of the seven cells, from left to right."""
    return np.array([function(*map(int, f"{entry:07b}")) for entry in range(128)], np.uint8)


def twin_step(rule, rings):
    return rule[sum(np.roll(rings, 3 - place, axis=-1) * 2 ** (6 - place) for place in range(7))]


def twin(rule, rings, steps=320):
    majority = rings.mean(axis=1, keepdims=True) > 0.5
    for _ in range(steps):
        rings = twin_step(rule, rings)
    return ((rings == majority) & (twin_step(rule, rings) == majority)).all(axis=1)


def solves_all(rules, rings):
    rule_index, ring_index = np.indices((len(rules), len(rings))).reshape(2, -1)
    return solves(np.array(rules), rings, rule_index, ring_index).reshape(len(rules), len(rings))


def varied_rules(rng):
    known = [from_hex(GKL), from_hex(EVOLVED)]
    shifts = [rule_of(lambda *cells, place=place: cells[place]) for place in range(7)]
    blinkers = [1 - rule for rule in (shifts[3], shifts[6], known[0])]
    votes = [rule_of(lambda *cells, least=least: sum(cells) >= least) for least in range(9)]
    mutants = [rule ^ (rng.random(128) < 0.02) for rule in known * 8]
    biased = [(rng.random(128) < share).astype(np.uint8) for share in np.linspace(0.1, 0.9, 9)]
    return known + shifts + blinkers + votes + mutants + biased


def varied_rings(rng):
    densities = np.r_[np.linspace(0, 1, 21), [0.5] * 20]
    blocks = [np.roll(np.arange(149) < ones, 20) for ones in (1, 10, 74, 75, 120, 148)]
    return np.vstack([rng.random((len(densities), 149)) < densities[:, None], *blocks]).astype("u1")


def test_the_kernel_equals_its_twin():
    rng = np.random.default_rng(0)
    rules, rings = varied_rules(rng), varied_rings(rng)
    expected = np.array([twin(rule, rings) for rule in rules])
    assert 0.2 < expected.mean() < 0.8
    np.testing.assert_array_equal(solves_all(rules, rings), expected)


@pytest.mark.parametrize(
    "cpu",
    [
        {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "+avx2"},
        {"NUMBA_ENABLE_AVX": "0"},
        {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""},
    ],
    ids=["avx2", "no avx", "plain"],
)
def test_narrower_cpus_give_the_same_answers(cpu, tmp_path):
    if cpu.get("NUMBA_CPU_FEATURES", "") not in CPU_FEATURES:
        pytest.skip("This CPU lacks the instructions.")
    script = f"import runpy; runpy.run_path({__file__!r})['test_the_kernel_equals_its_twin']()"
    environment = os.environ | cpu | {"NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)


def test_a_ring_has_exactly_320_steps():
    """This rule is slow on this ring, so earlier states of it lie on both sides of the limit."""
    rule = from_hex("050E158705200F77037755837BF7377F")
    diagram = space_time(rule, np.random.default_rng(15).integers(0, 2, 149, np.uint8), 400)
    rest = np.flatnonzero(np.ptp(diagram, axis=1) == 0)[0]
    rings = diagram[rest - np.array([319, 320, 321, 322])]
    assert twin(rule, rings, steps=322).all()
    assert solves_all([rule], rings).tolist() == [[True, True, False, False]]


def test_the_majority_must_last():
    """Under a blinker, a uniform ring is in its first state after every even step."""
    blinker = rule_of(lambda *cells: 1 - cells[3])
    assert not solves_all([blinker], np.array([[0] * 149, [1] * 149], np.uint8)).any()


def test_every_cell_counts():
    """A lone dissenter that stays or travels keeps the ring from rest, wherever it is."""
    shifts = [rule_of(lambda *cells, place=place: cells[place]) for place in range(7)]
    lone = np.eye(149, dtype=np.uint8)
    assert not solves_all(shifts, np.vstack([lone, 1 - lone])).any()


@pytest.mark.parametrize("count", [0, 1, 3, 17, 3000])
def test_pairs_may_repeat_and_come_in_any_order(count):
    rng = np.random.default_rng(count)
    rules, rings = np.array(varied_rules(rng)), varied_rings(rng)
    which_rules, which_rings = rng.integers(len(rules), size=99), rng.integers(len(rings), size=99)
    rule_index, ring_index = rng.integers(99, size=(2, count))
    np.testing.assert_array_equal(
        solves(rules[which_rules], rings[which_rings], rule_index, ring_index),
        solves_all(rules, rings)[which_rules[rule_index], which_rings[ring_index]],
    )


@pytest.mark.parametrize(
    ("text", "known", "rounding"), [(GKL, 0.816, 0.0005), (EVOLVED, 0.77, 0.005)]
)
def test_known_performances(text, known, rounding):
    rings = np.random.default_rng(2).integers(0, 2, (100_000, 149), np.uint8)
    error = np.sqrt(2 * known * (1 - known) / len(rings))  # both figures come from samples
    assert solves_all([from_hex(text)], rings).mean() == pytest.approx(
        known, abs=3 * error + rounding
    )


def test_wrong_shapes_and_indices_are_refused():
    rules, rings, zero = np.zeros((1, 128), np.uint8), np.zeros((1, 149), np.uint8), np.array([0])
    with pytest.raises(InputError, match="a ring is a row of 149"):
        solves(rules, rings[:, :99], zero, zero)
    with pytest.raises(IndexError):
        solves(rules, rings, zero, zero + 1)


def test_a_diagram_shows_every_step():
    rule, ring = np.split(np.random.default_rng(3).integers(0, 2, 128 + 149, np.uint8), [128])
    diagram = space_time(rule, ring)
    assert diagram.shape == (321, 149)
    np.testing.assert_array_equal(diagram, np.vstack([ring, twin_step(rule, diagram[:-1])]))


def test_hex_digits_spell_the_rule_as_the_literature_does():
    """Under GKL a cell votes with its first and third neighbours: left if 0, right if 1."""
    gkl = rule_of(lambda a, b, c, own, e, f, g: (e + g >= 1) if own else (a + c == 2))
    assert to_hex(gkl) == GKL
    np.testing.assert_array_equal(from_hex("005f005f 005f005f 005fff5f 005fff5f"), gkl)


@pytest.mark.parametrize("text", ["", GKL[1:], GKL + "00", GKL.replace("F", "G")])
def test_other_text_is_no_rule(text):
    with pytest.raises(InputError, match="32 hex digits"):
        from_hex(text)
