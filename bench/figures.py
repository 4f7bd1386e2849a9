"""Accuracy on the public data sets, as means over five seeds: scripts/bench figures DATA_FOLDER [WORD]

WORD keeps only the rows whose names contain it.
"""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

PROGRAM = os.environ["INKLING_PROGRAM"]
SEEDS = range(1, 6)
NARRATIVES_STUDY = """
language = "pt"
participants = {{ file = {sheet}, id = "id", covariates = ["age", "sex", "education"] }}
outcome.column = "group"
data = [{{ kind = "text", files = {texts}, medium = "spoken" }}]
"""


@dataclass
class Row:
    name: str
    arguments: list[str | Path]
    recipes: tuple[str, ...] = ("default",)


def rows_for(data: Path, narratives: Path) -> list[Row]:
    clinic, home = data / "neuroqwerty", data / "tappy"
    typing = ("default", "adams2017")

    def across_cohorts(training: str, test: str) -> Row:
        rules = ["--include", f"cohort == '{training}'", "--test-include", f"cohort == '{test}'"]
        return Row(f"neuroQWERTY {training}, tested on {test}", [clinic, "--test", clinic, *rules], typing)

    def against_controls(group: str, other: str) -> Row:
        rule = ["--include", f"group != '{other}'", "--positive", group]
        return Row(f"Narratives, {group} against controls", [narratives, *rule])

    voice = ["--id", "subject#", "--outcome", "total_UPDRS", "--ignore", "motor_UPDRS"]
    return [
        Row("neuroQWERTY", [clinic], typing),
        Row("Tappy subset", [home], typing),
        Row("Tappy subset, tested on neuroQWERTY", [home, "--test", clinic], typing),
        Row("neuroQWERTY, tested on the Tappy subset", [clinic, "--test", home], typing),
        across_cohorts("CS1PD", "CS2PD"),
        across_cohorts("CS2PD", "CS1PD"),
        against_controls("MCI", "AD"),
        against_controls("AD", "MCI"),
        Row("Narratives, MMSE (R²)", [narratives, "--outcome", "mmse"]),
        Row("DARWIN", [data / "tables/darwin.csv", "--id", "ID", "--outcome", "class", "--positive", "P"]),
        Row("Telemonitoring, total UPDRS (R²)", [data / "tables/telemonitoring.csv", *voice]),
    ]


def result_of(row: Row, recipe: str, seed: int, out: Path) -> dict[str, Any]:
    options = ["--recipe", recipe, "--seed", str(seed), "--permutations", "0", "--out", str(out)]
    subprocess.run([PROGRAM, "run", *row.arguments, *options], check=True, capture_output=True)
    results = json.loads((out / "results.json").read_text())
    return dict(results.get("external", results["headline"]))


def main() -> None:
    data = Path(sys.argv[1]).resolve()
    word = sys.argv[2] if len(sys.argv) > 2 else ""
    with tempfile.TemporaryDirectory() as folder:
        narratives = Path(folder, "narratives.toml")
        sheet, texts = data / "narratives/participants.csv", data / "narratives/*/{participant}_Cinderella.txt"
        narratives.write_text(NARRATIVES_STUDY.format(sheet=json.dumps(str(sheet)), texts=json.dumps(str(texts))))
        print("| Data | Recipe | People | Mean | 95 % interval | Range over seeds |\n|---|---|---|---|---|---|")
        for row in rows_for(data, narratives):
            for recipe in row.recipes if word in row.name else ():
                runs = [result_of(row, recipe, seed, Path(folder, "out")) for seed in SEEDS]
                values = [run["value"] for run in runs]
                low, high = (fmean(run["interval"][end] for run in runs) for end in (0, 1))
                print(
                    f"| {row.name} | `{recipe}` | {runs[0]['participants']} | {fmean(values):.3f} "
                    f"| {low:.2f} to {high:.2f} | {min(values):.2f} to {max(values):.2f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
