"""Positive and negative controls for the papers' recipes, on simulated studies. Prints the tables of docs/figures.md.

    scripts/bench controls [--seeds N] [RECIPE...]

Only each recipe's headline model is fitted, with fewer repeats than its own and no permutations.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from compared.models import Work
from compared.papers import peer_headline

PROGRAM = Path(os.environ["INKLING_PROGRAM"])


@dataclass(frozen=True)
class Paper:
    people: int
    kinds: str
    days: int
    repeats: int
    outcome: str = ""
    """For the study file, where it is not the group."""
    large: int = 120
    seeds: int = 5


PAPERS = {
    "adams2017": Paper(53, "typing", 1, 2, seeds=10),
    "asgari2017": Paper(41, "text", 1, 5, seeds=10),
    "ntracha2020": Paper(23, "typing,text", 7, 1),
    "holmes2022": Paper(77, "typing", 1, 2, 'column = "moca_total"', large=400),
    "hossain2021": Paper(
        33, "typing,wearable", 28, 1, 'column = "mmse_total"\nbands = { moderate = 0, mild = 21, normal = 25 }'
    ),
}


def run_folds(recipe: str, people: int, effect: float, seed: int) -> Work:
    paper = PAPERS[recipe]
    with tempfile.TemporaryDirectory() as folder:
        study = f"{folder}/study"
        shape = f"--participants {people} --effect {effect} --seed {seed} --days {paper.days} --kinds {paper.kinds}"
        subprocess.run([PROGRAM, "simulate", *shape.split(), "--out", study], check=True, capture_output=True)
        if paper.outcome:
            file = Path(study, "study.toml")
            file.write_text(re.sub('column = "group".*\npositive.*', paper.outcome, file.read_text()))
        command = [str(PROGRAM.with_name("bench_cross_validate")), study, recipe, str(paper.repeats), "0"]
        return dict(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))


def one_study(recipe: str, people: int, effect: float) -> str:
    work = run_folds(recipe, people, effect, 1)
    value, low, high = work["headline"]
    with warnings.catch_warnings(action="ignore"):
        return f"{value:.2f} ({low:.2f} to {high:.2f}) | {peer_headline(recipe, work):.2f}"


def many_studies(recipe: str, effect: float, seeds: int) -> str:
    works = [run_folds(recipe, PAPERS[recipe].people, effect, seed) for seed in range(1, seeds + 1)]
    found = sum(work["headline"][1] > work["chance"] for work in works)
    return f"{np.mean([work['headline'][0] for work in works]):.2f} | {found} of {seeds}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("recipes", nargs="*", metavar="RECIPE", default=list(PAPERS), help="all five by default")
    parser.add_argument("--seeds", type=int, help="studies of the paper's size, with and without an effect")
    options = parser.parse_args()
    print("| Recipe | 40 people, effect 3 | scikit-learn | Large cohort, effect 1 | scikit-learn |")
    for recipe in options.recipes:
        print(f"| `{recipe}` | {one_study(recipe, 40, 3)} | {one_study(recipe, PAPERS[recipe].large, 1)} |", flush=True)
    print("\n| Recipe | People | Mean with no effect | Above chance | Mean at effect 1 | Above chance |")
    for recipe in options.recipes:
        cells = " | ".join(many_studies(recipe, effect, options.seeds or PAPERS[recipe].seeds) for effect in (0, 1))
        print(f"| `{recipe}` | {PAPERS[recipe].people} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
