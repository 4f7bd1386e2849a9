"""Writes scikit-learn's and SciPy's results on simulated data, for tests/learn/reference_test.cpp.

python scripts/reference/learn.py > tests/learn/reference.json
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import sklearn
from numpy.typing import NDArray
from scipy import special, stats
from sklearn import (
    calibration,
    discriminant_analysis,
    dummy,
    ensemble,
    feature_extraction,
    feature_selection,
    impute,
    linear_model,
    neighbors,
    neural_network,
    preprocessing,
    svm,
    tree,
)

Array = NDArray[Any]
Json = dict[str, Any]
TESTED = 10
EXACT: Json = {"tol": 1e-10, "max_iter": 1_000_000}


def with_nulls(rows: Array) -> list[list[float | None]]:
    return [[None if np.isnan(value) else value for value in row] for row in rows.tolist()]


@dataclass
class Data:
    """The last rows are tested, and the others train."""

    name: str
    people: Array
    values: Array
    outcomes: dict[str, Array]

    @property
    def x(self) -> Array:
        return self.values[:-TESTED]

    @property
    def tested(self) -> Array:
        return self.values[-TESTED:]

    @property
    def weights(self) -> Array:
        people = self.people[:-TESTED]
        return np.asarray(1 / np.bincount(people)[people])

    def y(self, outcome: str) -> Array:
        return self.outcomes[outcome][:-TESTED]

    def fit(self, model: Any, outcome: str) -> Any:
        if (self.weights == 1).all():
            return model.fit(self.x, self.y(outcome))
        return model.fit(self.x, self.y(outcome), sample_weight=self.weights)

    def predict(self, model: Any, outcome: str) -> Array:
        fitted = self.fit(model, outcome)
        method = fitted.predict if outcome.startswith("number") else fitted.predict_proba
        return np.asarray(method(self.tested))

    def decide(self, model: Any, outcome: str) -> Array:
        return np.asarray(self.fit(model, outcome).decision_function(self.tested))

    def case(self, steps: str, outcome: str, expected: Array, tolerance: float = 1e-5, by: str = "each") -> Json:
        rows = np.asarray(expected, dtype=float).reshape(TESTED, -1)
        described = {"steps": steps, "data": self.name, "outcome": outcome, "by": by, "tolerance": tolerance}
        return described | {"expected": with_nulls(rows.round(7))}


def simulate(name: str, rows_each: list[int], columns: int, seed: int) -> Data:
    random = np.random.default_rng(seed)
    people = np.repeat(np.arange(len(rows_each) + TESTED), rows_each + [1] * TESTED)
    two, three = (people % 5 < 2).astype(int), people % 3
    x = random.normal(size=(len(people), columns))
    x[:, 0] += 1.8 * two
    x[:, 1] += 1.2 * three
    x[:, 2] += 0.5 * x[:, 0] - (three == 1)
    x = x.round(3)
    numbers = (x[:, :3] @ [[2, 0], [-1, 1], [0, 1]] + random.normal(size=(len(people), 2))).round(2)
    return Data(name, people, x, {"two": two, "three": three, "number": numbers[:, 0], "numbers": numbers})


def from_margins(margins: Array) -> Array:
    shares = special.expit(2 * margins)
    if margins.ndim == 1:
        return np.column_stack([1 - shares, shares])
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def linear_cases(data: Data) -> Iterator[Json]:
    for outcome in ["two", "three"]:
        yield data.case('"chance"', outcome, data.predict(dummy.DummyClassifier(), outcome))
        model = linear_model.LogisticRegression(**EXACT)
        yield data.case('"logistic"', outcome, data.predict(model, outcome))
        model = linear_model.LogisticRegression(C=0.25, class_weight="balanced", **EXACT)
        yield data.case('{step = "linear", penalty = 4, balanced = true}', outcome, data.predict(model, outcome))
        yield data.case('"ridge"', outcome, from_margins(data.decide(linear_model.RidgeClassifier(), outcome)))
        for penalty in ["l1", "l2"]:
            margins = data.decide(svm.LinearSVC(penalty=penalty, C=0.5, dual=False, random_state=0, **EXACT), outcome)
            steps = f'{{step = "linear_svm", C = 0.5, penalty = "{penalty}"}}'
            yield data.case(steps, outcome, from_margins(margins), 1e-3)
    model = linear_model.LogisticRegression(l1_ratio=1, solver="saga", random_state=0, **EXACT)
    yield data.case('{step = "logistic", penalty = "l1"}', "two", data.predict(model, "two"), 1e-3)
    yield data.case('"chance"', "numbers", data.predict(dummy.DummyRegressor(), "numbers"))
    yield data.case('{step = "ridge", alpha = 3}', "numbers", data.predict(linear_model.Ridge(3), "numbers"))
    lasso = linear_model.Lasso(0.1, **EXACT)
    yield data.case('{step = "lasso", alpha = 0.1}', "numbers", data.predict(lasso, "numbers"), 2e-3)


def evidence_case(data: Data) -> Json:
    """The penalty of `linear`, from the marginal density written out in full."""
    roots, y, people = np.sqrt(data.weights), data.y("number"), data.weights.sum()
    z = roots[:, None] * (data.x - np.average(data.x, axis=0, weights=data.weights))
    target = roots * (y - np.average(y, weights=data.weights))
    spread = (z**2).sum() / people

    def log_posterior(log_ratio: float) -> float:
        covariance = np.eye(len(y)) + z @ z.T * np.exp(log_ratio) / spread
        fit = (people - 1) * np.log(target @ np.linalg.solve(covariance, target))
        return float(stats.norm.logpdf(log_ratio, scale=2) - (fit + np.linalg.slogdet(covariance)[1]) / 2)

    best = max(np.linspace(-3, 7, 81).tolist(), key=log_posterior)
    return data.case('"linear"', "number", data.predict(linear_model.Ridge(spread * np.exp(-best)), "number"))


def kernel_cases(data: Data) -> Iterator[Json]:
    """Log odds are a rising line in the decision value. The line depends on random folds."""
    for ours, theirs in [("rbf", "rbf"), ("linear", "linear"), ("polynomial", "poly")]:
        steps = f'{{step = "svm", kernel = "{ours}", gamma = 0.2, C = 2}}'
        decisions = data.decide(svm.SVC(kernel=theirs, gamma=0.2, C=2, tol=1e-8), "two")
        yield data.case(steps, "two", decisions, 1e-5, "log_odds")
        estimates = data.predict(svm.SVR(kernel=theirs, gamma=0.2, C=2, tol=1e-8), "number")
        yield data.case(steps, "number", estimates, 0.01)
    decisions = data.decide(svm.NuSVC(gamma=0.2, tol=1e-8), "two")
    yield data.case('{step = "nu_svm", gamma = 0.2}', "two", decisions, 1e-5, "log_odds")


def over_seeds(data: Data, make: Callable[[int], Any], outcome: str) -> Array:
    return np.asarray(np.mean([data.predict(make(seed), outcome) for seed in range(10)], axis=0))


def tree_cases(data: Data) -> Iterator[Json]:
    for outcome in ["two", "three", "number", "numbers"]:
        numbers = outcome.startswith("number")
        kind = "Regressor" if numbers else "Classifier"
        model = getattr(tree, f"DecisionTree{kind}")(max_depth=2, random_state=0)
        yield data.case('{step = "tree", depth = 2}', outcome, data.predict(model, outcome))
        for ours, theirs in [("forest", "RandomForest"), ("extra_trees", "ExtraTrees")]:
            if ours == "forest" and (data.weights < 1).any():
                continue
            expected = data.predict(getattr(ensemble, theirs + kind)(3000, random_state=0), outcome)
            yield data.case(f'{{step = "{ours}", trees = 3000}}', outcome, expected, 0.08 if numbers else 0.015, "mean")


def unweighted_cases(data: Data) -> Iterator[Json]:
    yield data.case('"svm"', "two", data.decide(svm.SVC(tol=1e-8), "two"), 1e-5, "log_odds")
    yield data.case('"neighbours"', "numbers", data.predict(neighbors.KNeighborsRegressor(), "numbers"))
    for outcome in ["two", "three"]:
        yield data.case('"neighbours"', outcome, data.predict(neighbors.KNeighborsClassifier(), outcome))
        quadratic = discriminant_analysis.QuadraticDiscriminantAnalysis()
        yield data.case('"qda"', outcome, data.predict(quadratic, outcome))
        calibrated = calibration.CalibratedClassifierCV(svm.SVC(), ensemble=False)
        yield data.case('"svm"', outcome, data.predict(calibrated, outcome), 0.08, "mean")
        networks = over_seeds(data, lambda seed: neural_network.MLPClassifier(random_state=seed), outcome)
        yield data.case('"mlp"', outcome, networks, 0.03, "mean")
    stumps: Json = {"max_iter": 20, "max_depth": 1, "min_samples_leaf": 1}
    steps = '{step = "boosting", trees = 20, depth = 1, leaf = 1}'
    yield data.case(steps, "two", data.predict(ensemble.HistGradientBoostingClassifier(**stumps), "two"), 1e-4)
    yield data.case(steps, "number", data.predict(ensemble.HistGradientBoostingRegressor(**stumps), "number"), 1e-4)


def projection_cases(data: Data) -> Iterator[Json]:
    for outcome in ["two", "three"]:
        projection = data.fit(discriminant_analysis.LinearDiscriminantAnalysis(), outcome)
        yield data.case('"lda"', outcome, projection.transform(data.tested), by="either_sign")
    tests = [("two", feature_selection.f_classif), ("three", feature_selection.f_classif)]
    for outcome, test in [*tests, ("number", feature_selection.f_regression)]:
        kept = data.fit(feature_selection.SelectKBest(test, k=3), outcome).transform(data.tested)
        yield data.case('{step = "select", count = 3}', outcome, kept)


def column_cases(data: Data) -> Iterator[Json]:
    for method in ["mean", "median"]:
        filled = impute.SimpleImputer(strategy=method).fit(data.x).transform(data.tested)
        yield data.case(f'{{step = "impute", method = "{method}"}}', "two", filled)
    for method, scaler in [
        ("standard", preprocessing.StandardScaler()),
        ("range", preprocessing.MinMaxScaler()),
        ("robust", preprocessing.RobustScaler()),
    ]:
        yield data.case(f'{{step = "scale", method = "{method}"}}', "two", scaler.fit(data.x).transform(data.tested))
    scores = []
    for column, tested in zip(data.x.T, data.tested.T, strict=True):
        known = np.sort(column[~np.isnan(column)])
        scores.append(np.interp(tested, known, stats.norm.ppf((stats.rankdata(known) - 0.5) / len(known))))
    yield data.case('{step = "scale", method = "rank", clip = 1.5}', "two", np.clip(np.transpose(scores), -1.5, 1.5))


def word_cases(data: Data) -> Iterator[Json]:
    """Column j counts the j-th word of the alphabet."""
    shared = (data.x > 0).sum(axis=0) >= 3
    for sublinear in [False, True]:
        weights = feature_extraction.text.TfidfTransformer(sublinear_tf=sublinear).fit(data.x[:, shared])
        steps = f'{{step = "tfidf", sublinear = {json.dumps(sublinear)}}}'
        yield data.case(steps, "two", weights.transform(data.tested[:, shared]).toarray())


def to_json(data: Data) -> Json:
    outcomes = {name: y.reshape(len(y), -1).tolist() for name, y in data.outcomes.items()}
    return {"people": data.people.tolist(), "values": with_nulls(data.values), "outcomes": outcomes}


def main() -> None:
    plain = simulate("plain", [1] * 60, 4, seed=1)
    visits = simulate("visits", [1, 3, 2] * 10, 4, seed=2)
    wide = simulate("wide", [1] * 20, 26, seed=3)
    gaps = simulate("gaps", [1] * 25, 3, seed=4)
    gaps.values = np.where(np.random.default_rng(4).random(gaps.values.shape) < 0.2, np.nan, gaps.values.round(1))
    words = simulate("words", [1] * 12, 8, seed=5)
    words.values = np.random.default_rng(5).poisson(np.geomspace(4, 0.05, 8), words.values.shape).astype(float)

    cases = [*unweighted_cases(plain), *column_cases(gaps), *word_cases(words)]
    for data in [plain, visits, wide]:
        cases += [*linear_cases(data), evidence_case(data)]
    for data in [plain, visits]:
        cases += [*kernel_cases(data), *tree_cases(data)]
    for data in [plain, wide]:
        cases += projection_cases(data)

    def lines(items: list[Json]) -> str:
        return ",\n".join(json.dumps(item, separators=(",", ":")) for item in items)

    sets = lines([{"name": data.name} | to_json(data) for data in [plain, visits, wide, gaps, words]])
    print(f'{{"scikit-learn":"{sklearn.__version__}","data":[\n{sets}\n],"cases":[\n{lines(cases)}\n]}}')


if __name__ == "__main__":
    main()
