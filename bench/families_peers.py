"""Sets the figures of bench/families.cpp beside scikit-learn's ridge, lasso and random forest on the same tables.

Usage: scripts/bench families_peers DIR
"""

import csv
import sys
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LassoCV, LogisticRegressionCV, RidgeClassifierCV, RidgeCV
from sklearn.metrics import r2_score, roc_auc_score

PENALTIES = np.logspace(-1, 4, 21)


def peer_scores(file: Path, columns: int, people: int, classes: bool) -> list[float]:
    """Ridge, lasso and forest, each with its penalty cross-validated. The columns are standard normal already."""
    table = np.fromfile(file).reshape(columns + 1, -1).T
    x, y, fresh, truth = table[:people, :-1], table[:people, -1], table[people:, :-1], table[people:, -1]
    if not classes:
        models = [RidgeCV(PENALTIES), LassoCV(alphas=20, eps=0.02), RandomForestRegressor(random_state=0)]
        return [r2_score(truth, model.fit(x, y).predict(fresh)) for model in models]
    lasso = LogisticRegressionCV(
        Cs=np.logspace(-1.5, 1, 6), l1_ratios=[1], solver="liblinear", scoring="neg_log_loss", random_state=0
    )
    scores = [model.fit(x, y).decision_function(fresh) for model in (RidgeClassifierCV(PENALTIES), lasso)]
    scores.append(RandomForestClassifier(random_state=0).fit(x, y).predict_proba(fresh)[:, 1])
    return [roc_auc_score(truth, score) for score in scores]


def print_row(name: str, figures: list[list[float]]) -> None:
    table = np.array(figures)
    means = table.mean(axis=0)
    lead = table[:, 0] - table[:, 1 + means[1:].argmax()]
    error = lead.std(ddof=1) / np.sqrt(len(lead))
    print(f"| {name} | {' | '.join(f'{mean:.2f}' for mean in means)} | {lead.mean():+.3f} ± {error:.3f} |")


def main() -> None:
    warnings.simplefilter("ignore", FutureWarning)
    folder = Path(sys.argv[1])
    families: dict[str, list[list[float]]] = defaultdict(list)
    sizes: dict[str, list[list[float]]] = defaultdict(list)
    for row in csv.DictReader((folder / "index.csv").read_text().splitlines()):
        peers = peer_scores(folder / row["file"], int(row["columns"]), int(row["people"]), row["outcome"] == "classes")
        figures = [float(row["inkling"]), *peers]
        families[f"{row['family']}, {row['outcome']}"].append(figures)
        sizes[f"all {row['outcome']}, {row['people']} people"].append(figures)
    print("| Family | Inkling | Ridge | Lasso | Forest | Lead over the best, ± SE |\n|---|---|---|---|---|---|")
    for name, group in (families | dict(sorted(sizes.items()))).items():
        print_row(name, group)


if __name__ == "__main__":
    main()
