"""`coevo.Regressor`, on data whose formula is known."""

import pickle

import numpy as np
import pandas as pd
import pytest
import sympy
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from coevo import Host, InputError, Regressor
from coevo.regression.choice import Jury

RNG = np.random.default_rng(0)
X, FRESH = RNG.uniform(1, 5, (2, 200, 2))
NOISE = RNG.normal(size=200)
QUICK = {"max_evaluations": 3_000_000, "random_state": 0}


def law(X):
    return 2.71 * X[:, 0] / X[:, 1] - 0.4


def test_scikit_learns_checks():
    results = check_estimator(Regressor(max_evaluations=50_000), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-12, 0), (1e9, 0), (1, 1e6)])
def test_any_scale_or_offset(scale, offset):
    def changed(values):
        return scale * values + offset

    model = Regressor(random_state=0).fit(changed(X), changed(law(X)))
    assert (model.predict(changed(FRESH)) - offset) / scale == pytest.approx(law(FRESH), abs=1e-4)


def test_the_formula_has_the_names_of_the_columns():
    frame = pd.DataFrame({"a": X[:, 0], "b b": X[:, 1]})
    model = pickle.loads(pickle.dumps(Regressor(**QUICK).fit(frame, frame @ [3.7, -12.4] + 150)))
    terms = {str(key): float(c) for key, c in model.formula_.as_coefficients_dict().items()}
    assert terms == pytest.approx({"a": 3.7, "b_b": -12.4, "1": 150})
    assert isinstance(model.formula_, sympy.Expr)
    assert model.front_["error"].is_monotonic_decreasing


def test_noise_outliers_and_useless_columns():
    rng = np.random.default_rng(1)
    y = law(X) + 0.1 * NOISE + 1000 * (rng.random(200) < 0.05)
    wide, fresh = (np.c_[rows, rng.normal(size=(200, 8))] for rows in (X, FRESH))
    model = Regressor(max_evaluations=10_000_000, random_state=0).fit(wide, y)
    assert abs(model.predict(fresh) - law(FRESH)).mean() < 0.05


def test_nothing_is_found_in_noise():
    assert abs(Regressor(**QUICK).fit(X, NOISE).predict(FRESH)).mean() < 0.25


def test_a_pipeline_in_cross_validation():
    model = make_pipeline(StandardScaler(), Regressor(**QUICK))
    assert cross_val_score(model, X, X[:, 0] * X[:, 1], cv=2).min() > 0.9999


def test_time_alone_can_end_the_search():
    assert (
        Regressor(max_evaluations=None, max_time=0).fit(X, X[:, 0] + NOISE).score(X, X[:, 0]) > 0.9
    )
    with pytest.raises(InputError, match="needs a limit"):
        Regressor(max_evaluations=None).fit(X, NOISE)


def test_a_pole_among_the_rows_is_seen_and_predictions_stay_finite():
    jury = Jury(X, X[:, 0], np.random.default_rng(0))
    assert jury.is_sound(Host("x + 0.1/(y - 0.5)"))
    assert not jury.is_sound(Host("x + 0.1/(y - 3)"))
    model = Regressor(**QUICK).fit(X, law(X))
    model.host_ = Host("exp(1000*x) - exp(200*y)")
    assert np.isfinite(model.predict(FRESH)).all()


def test_a_nan_is_refused_with_its_place():
    frame = pd.DataFrame(X, columns=["a", "b"])
    with pytest.raises(InputError, match="y, row 0"):
        Regressor().fit(frame, np.append(np.nan, NOISE[1:]))
    frame.loc[17, "b"] = np.nan
    with pytest.raises(InputError, match=r"column 'b', row 17 .* NaN"):
        Regressor().fit(frame, NOISE)


def test_a_formula_whose_coefficient_would_overflow_still_predicts():
    y = X[:, 0] * X[:, 1]
    assert Regressor(**QUICK).fit(X * 1e-200, y).score(X * 1e-200, y) > 0.9999
    assert len(Regressor(**QUICK).fit(X * 1e90, y * 1e90).host_) == len(Host("2*x*y"))


def test_many_columns():
    rng = np.random.default_rng(0)
    wide, slopes = rng.normal(size=(1000, 120)), rng.normal(size=120)
    line = Regressor(max_evaluations=1).fit(wide, wide @ slopes).formula_
    assert len(line.free_symbols) == 120
    assert len(Regressor(max_evaluations=1, random_state=0).fit(wide[:40], NOISE[:40]).host_) < 50
