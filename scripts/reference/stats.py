"""Writes tests/stats/reference.json: SciPy's, pandas's and scikit-learn's numbers for the statistics tests."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import metrics


def main() -> None:
    random = np.random.default_rng(1)
    truth = (np.arange(30) % 3 == 0).astype(float)
    x = np.round(random.gamma(2, size=30) + truth, 1)
    y = np.round(x + random.normal(size=30), 1)
    other = np.round(x + y + random.normal(size=30), 2)
    weights = random.integers(1, 4, size=30) / 2
    p_values = np.round(random.uniform(size=8) ** 3, 4)
    series = pd.Series(x)

    design = np.column_stack([np.ones(30), x, other])
    coefficients, residual, *_ = np.linalg.lstsq(design, y)
    error = np.sqrt(residual[0] / 27 * np.linalg.inv(design.T @ design)[1, 1])

    reference = {
        "truth": truth,
        "x": x,
        "y": y,
        "other": other,
        "weights": weights,
        "p_values": p_values,
        "moments": [series.mean(), series.std(), series.skew(), series.kurt()],
        "quantile_30": np.quantile(x, 0.3),
        "pearson": list(stats.pearsonr(x, y)),
        "pearson_interval": list(stats.pearsonr(x, y).confidence_interval()),
        "spearman": stats.spearmanr(x, y).statistic,
        "auc": metrics.roc_auc_score(truth, x, sample_weight=weights),
        "r2": metrics.r2_score(y, x, sample_weight=weights),
        "kruskal": stats.kruskal(x[:8], x[8:20], x[20:]).pvalue,
        "fisher": stats.fisher_exact([[9, 3], [4, 11]]).pvalue,
        "chi_squared": stats.chi2_contingency([[9, 3, 5], [4, 11, 6]]).pvalue,
        "benjamini_hochberg": stats.false_discovery_control(p_values),
        "wilson": list(stats.binomtest(17, 20).proportion_ci(method="wilson")),
        "slope": [coefficients[1], error, 2 * stats.t.sf(abs(coefficients[1] / error), 27)],
    }
    path = Path(__file__).parents[2] / "tests" / "stats" / "reference.json"
    lines = [f' "{name}": {json.dumps(np.asarray(value).tolist())}' for name, value in reference.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
