"""How well each `grammar` feature from raw text agrees with its value from gold trees.

Usage: python bench/grammar_agreement.py DATA [--program ./inkling] [--words 200]
DATA/treebanks holds the Universal Dependencies files below, which no shipped parser was trained on. Each is cut into
runs of whole sentences, and each run is measured twice: as CoNLL-U, and as plain text.
"""

import argparse
import csv
import io
import statistics
import subprocess
import tempfile
from pathlib import Path

TREEBANKS = {"en": "en_ewt-ud-dev.conllu", "el": "el_gud-ud-test.conllu", "pt": "pt_bosque-ud-dev.conllu"}

Columns = dict[str, list[str]]


def text_of(sentence: str) -> str:
    return next(line.removeprefix("# text = ") for line in sentence.splitlines() if line.startswith("# text = "))


def runs_of(treebank: Path, words: int) -> list[list[str]]:
    runs: list[list[str]] = [[]]
    for sentence in treebank.read_text(encoding="utf-8").strip().split("\n\n"):
        runs[-1].append(sentence)
        if sum(len(text_of(each).split()) for each in runs[-1]) >= words:
            runs.append([])
    return runs[:-1]


def paragraphs_of(run: list[str]) -> str:
    """The run as its source had it: a paragraph starts only where the treebank says so."""
    breaks = ["\n\n" if "# newpar" in sentence or "# newdoc" in sentence else " " for sentence in run]
    return "".join(space + text_of(sentence) for space, sentence in zip(breaks, run, strict=True)).strip()


def measure(program: Path, texts: list[str], extension: str, language: str) -> Columns:
    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            Path(folder, f"run{number:04}{extension}").write_text(text, encoding="utf-8")
        # In a study of monologues, a web page's "Name:" lines stay text.
        Path(folder, "study.toml").write_text(
            f'language = "{language}"\n[[data]]\nkind = "text"\n'
            f'files = "{{participant}}{extension}"\nmonologue = true\n'
        )
        output = subprocess.check_output([str(program), "features", folder, "--set", "grammar"], text=True)
    rows = list(csv.DictReader(io.StringIO(output)))
    return {name: [row[name] for row in rows] for name in rows[0] if name not in ("participant", "unknown_word_rate")}


def agreement(gold: list[str], parsed: list[str]) -> str:
    """Pearson's r, and the mean difference as a share of the gold mean."""
    pairs = [(float(a), float(b)) for a, b in zip(gold, parsed, strict=True) if a and b]
    x, y = [a for a, _ in pairs], [b for _, b in pairs]
    if len(set(x)) < 2 or len(set(y)) < 2:
        return "–"
    return f"{statistics.correlation(x, y):.2f} ({sum(y) / sum(x) - 1:+.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--program", type=Path, default=Path(__file__).resolve().parent.parent / "inkling")
    parser.add_argument("--words", type=int, default=200)
    parser.add_argument("--languages", nargs="+", default=list(TREEBANKS))
    options = parser.parse_args()
    program: Path = options.program.absolute()
    table: Columns = {"Feature": [], "---": []}
    for language in options.languages:
        runs = runs_of(options.data / "treebanks" / TREEBANKS[language], options.words)
        gold = measure(program, ["\n\n".join(run) + "\n\n" for run in runs], ".conllu", language)
        parsed = measure(program, [paragraphs_of(run) for run in runs], ".txt", language)
        table["Feature"].append(f"{language}, {len(runs)} runs")
        table["---"].append("---")
        for name in gold:
            table.setdefault(f"`{name}`", []).append(agreement(gold[name], parsed[name]))
    for name, cells in table.items():
        print("| " + " | ".join([name, *cells]) + " |")


if __name__ == "__main__":
    main()
