"""Cross-validation against scikit-learn, on the same rows and the same folds."""

import json
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import sklearn
from joblib import Parallel, delayed
from numpy.typing import NDArray
from scipy.special import expit
from scipy.stats import spearmanr
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC, LinearSVC, NuSVC
from sklearn.tree import DecisionTreeClassifier

from compared.timing import CORES, Comparison, Cost, Setting, best_of, time_call, time_program

Array = NDArray[np.float64]
Work = dict[str, Any]
"""What bench/cross_validate.cpp prints."""

# From C = 10 on, LinearSVC stops short of the optimum, so it would not be doing the same work.
COSTS = [0.01, 0.03, 0.1, 0.3, 1]


def write_recipe(setting: Setting, steps: str) -> Path:
    path = setting.scratch / "recipe.toml"
    path.write_text(f'data.sets = ["table"]\nprotocol.folds = 5\n[[models]]\nname = "model"\nsteps = {steps}\n')
    return path


def run_inkling(setting: Setting, study: Path, recipe: object, repeats: int, *table: str) -> tuple[Cost, Work]:
    def once() -> tuple[Cost, Work]:
        program = setting.program.with_name("bench_cross_validate")
        work = json.loads(time_program(program, study, recipe, setting.part_of(repeats), CORES, *table)[1])
        return Cost(work["wall_s"], work["cpu_s"]), work

    return best_of(3, once)


def score_fold(model: Any, x: Array, y: Array, fold: Work) -> tuple[Cost, Array]:
    def fit_and_score() -> Array:
        test, own = fold["test"], clone(model)
        tuned = isinstance(own, GridSearchCV)
        if tuned:
            own.set_params(cv=PredefinedSplit(fold["inner"]))
        own.fit(np.delete(x, test, axis=0), np.delete(y, test))
        # Inkling takes twice an SVM's margin as the log odds.
        return np.asarray(expit(2 * own.decision_function(x[test])) if tuned else own.predict_proba(x[test])[:, 1])

    with warnings.catch_warnings(action="ignore"):
        return time_call(fit_and_score)


def run_scikit_learn(model: Any, work: Work) -> tuple[Cost, list[Array]]:
    """A process for each core, as `cross_validate(n_jobs=2)` has. They start and import before the clock does."""
    x, y = np.array(work["columns"], dtype=float).T.copy(), np.array(work["labels"])
    jobs = [delayed(score_fold)(model, x, y, fold) for fold in work["folds"]]
    with Parallel(n_jobs=CORES) as parallel:
        parallel(jobs[: 2 * CORES])
        waiting, results = time_call(lambda: parallel(jobs))
    cpu_s = waiting.cpu_s + sum(cost.cpu_s for cost, _ in results)
    return Cost(waiting.wall_s, cpu_s), [scores for _, scores in results]


def scores_by_row(work: Work, fold: Work) -> list[float]:
    """Inkling scores people, and takes rows that are copies for one."""
    people = [work["participants"][row] for row in fold["test"]]
    scores = dict(zip(dict.fromkeys(people), fold["scores"], strict=True))
    return [scores[person] for person in people]


def compare_scores(name: str, ours: Cost, work: Work, model: Any) -> Comparison:
    """Random numbers and solvers' tolerances differ, so the two agree closely but not exactly."""
    theirs, expected = run_scikit_learn(model, work)
    labels, tests = np.array(work["labels"]), [fold["test"] for fold in work["folds"]]
    aucs, by_person = [], []
    for scores in ([scores_by_row(work, fold) for fold in work["folds"]], expected):
        aucs.append(np.mean([roc_auc_score(labels[test], own) for test, own in zip(tests, scores, strict=True)]))
        by_person.append(np.bincount(np.concatenate(tests), np.concatenate(scores)))
    correlation = spearmanr(*by_person).statistic
    return Comparison(
        f"{name}, {len(labels)} × {len(work['columns'])}, {len(tests):,} folds",
        f"scikit-learn {sklearn.__version__}",
        ours,
        theirs,
        abs(aucs[0] - aucs[1]) <= 0.02 and correlation >= 0.95,
        f"AUC {aucs[0]:.3f} and {aucs[1]:.3f}; people's scores correlate at {correlation:.3f}",
    )


def adams_ensemble(names: list[str]) -> Any:
    eight = [
        SVC(probability=True),
        MLPClassifier(),
        LogisticRegression(),
        RandomForestClassifier(),
        NuSVC(probability=True),
        DecisionTreeClassifier(),
        KNeighborsClassifier(),
        QuadraticDiscriminantAnalysis(),
    ]

    def ensemble(prefix: str) -> tuple[str, Any]:
        columns = [j for j, name in enumerate(names) if name.startswith(prefix)]
        vote = VotingClassifier([(type(model).__name__, model) for model in eight], voting="soft")
        own = ColumnTransformer([(prefix, SimpleImputer(), columns)])
        return prefix, make_pipeline(own, MinMaxScaler(), LinearDiscriminantAnalysis(), vote)

    return VotingClassifier([ensemble("hold"), ensemble("latency")], voting="soft", weights=[1, 1.2])


def compare_adams(setting: Setting) -> Comparison:
    ours, work = run_inkling(setting, setting.data / "neuroqwerty", "adams2017", 5)
    return compare_scores("adams2017 on neuroQWERTY", ours, work, adams_ensemble(work["names"]))


def compare_svm(setting: Setting) -> Comparison:
    """Simulated, in the shape of Asgari et al. 2017: 14 cases, 27 controls and 68 measures, of which 8 differ."""
    labels = np.arange(41) < 14
    measures = np.random.default_rng(1).normal(size=(41, 68))
    measures[labels, :8] += 0.8
    table = setting.scratch / "table.csv"
    header = ",".join(["id", "case", *(f"m{j}" for j in range(68))])
    np.savetxt(table, np.column_stack([np.arange(41), labels, measures]), "%g", ",", header=header, comments="")
    svm = '{ step = "linear_svm", penalty = "l1" }'
    recipe = write_recipe(setting, f'{{ step = "tune", model = {svm}, grid = {{ C = {COSTS} }} }}')
    ours, work = run_inkling(setting, table, recipe, 200, "id", "case", "1")
    search = GridSearchCV(LinearSVC(penalty="l1"), {"C": COSTS}, scoring="roc_auc")
    return compare_scores("Nested L1 SVM, simulated", ours, work, search)


def compare_forest(setting: Setting) -> Comparison:
    table = setting.data / "tables" / "darwin.csv"
    ours, work = run_inkling(setting, table, write_recipe(setting, '"forest"'), 10, "ID", "class", "P")
    return compare_scores("Random forest on DARWIN", ours, work, RandomForestClassifier())
