"""Each paper's headline model in scikit-learn, on the rows and folds that bench/cross_validate.cpp prints."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.feature_selection import SelectKBest, SequentialFeatureSelector
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, r2_score, roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from compared.models import Array, Work, adams_ensemble

NINE = (
    "type_token_ratio brunet_index honore_statistic words_per_sentence content_ratio "
    "noun_verb_ratio noun_ratio pronoun_ratio dependency_distance"
)


@dataclass(frozen=True)
class Fold:
    names: list[str]
    train: Array
    labels: Array
    people: NDArray[np.int64]
    test: Array
    printed: Work


def prepared(*steps: Any) -> Any:
    return make_pipeline(SimpleImputer(), StandardScaler(), *steps)


def adams2017(fold: Fold) -> Any:
    return adams_ensemble(fold.names).fit(fold.train, fold.labels).predict_proba(fold.test)[:, 1]


def asgari2017(fold: Fold) -> Any:
    search = GridSearchCV(
        LinearSVC(penalty="l1", class_weight="balanced"), {"C": [0.03, 0.1, 0.3, 1, 3]}, scoring="roc_auc"
    )
    return prepared(search).fit(fold.train, fold.labels).decision_function(fold.test)


def ntracha2020(fold: Fold) -> Any:
    """Cascade B. scikit-learn has no such network, so the motor indices are Inkling's."""
    indices, test_indices = (np.array(fold.printed[key], dtype=float).T for key in ("training_indices", "test_indices"))
    keys = prepared(SelectKBest(k=2), KNeighborsClassifier(7))
    first = cross_val_predict(keys, indices, fold.labels, method="predict_proba")[:, 1]
    test_first = keys.fit(indices, fold.labels).predict_proba(test_indices)[:, 1]
    nine = [fold.names.index(name) for name in NINE.split()]
    text = prepared(SelectKBest(k=3)).fit(fold.train[:, nine], fold.labels)
    second = prepared(KNeighborsClassifier(7))
    second.fit(np.column_stack([first, text.transform(fold.train[:, nine])]), fold.labels)
    return second.predict_proba(np.column_stack([test_first, text.transform(fold.test[:, nine])]))[:, 1]


def holmes2022(fold: Fold) -> Any:
    """Without GOSS, which scikit-learn lacks."""
    varied = np.nanstd(fold.train, axis=0) > 0
    model = HistGradientBoostingRegressor(min_samples_leaf=max(round(len(fold.labels) / 10), 2))
    return model.fit(fold.train[:, varied], fold.labels).predict(fold.test[:, varied])


def hossain2021(fold: Fold) -> Any:
    """Without CTGAN or an L1 penalty, which scikit-learn lacks."""
    inner = list(StratifiedGroupKFold(3).split(fold.train, fold.labels, fold.people))
    judge = LogisticRegression(class_weight="balanced")
    wrapper = SequentialFeatureSelector(judge, tol=1e-9, scoring="balanced_accuracy", cv=inner)
    boosting = HistGradientBoostingClassifier(
        max_iter=32, max_depth=6, max_features=0.7, min_samples_leaf=round(len(fold.labels) / 10), random_state=96
    )
    return prepared(wrapper, boosting).fit(fold.train, fold.labels).predict_proba(fold.test)


PEERS: dict[str, Callable[[Fold], Any]] = {
    peer.__name__: peer for peer in (adams2017, asgari2017, ntracha2020, holmes2022, hossain2021)
}


def peer_headline(recipe: str, work: Work) -> float:
    """The mean over the folds of the AUC, the balanced accuracy over people, or R²."""
    x, y = np.array(work["columns"], dtype=float).T, np.array(work["labels"])
    people = np.array(work["participants"])
    figures = []
    for printed in work["folds"]:
        test = np.isin(np.arange(len(y)), printed["test"])
        scores = PEERS[recipe](Fold(work["names"], x[~test], y[~test], people[~test], x[test], printed))
        if work["chance"] == 0:
            figures.append(r2_score(y[test], scores))
        elif scores.ndim == 1:
            figures.append(roc_auc_score(y[test], scores))
        else:
            rows = [people[test] == person for person in np.unique(people[test])]
            calls = [scores[own].mean(axis=0).argmax() for own in rows]
            figures.append(balanced_accuracy_score([y[test][own][0] for own in rows], calls))
    return float(np.mean(figures))
