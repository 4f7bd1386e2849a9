"""Measures the English dictionary: its coverage of real speech, and its agreement with VADER and Empath.

Usage: python bench/dictionary.py DATA [--program ./inkling]
DATA holds news-conferences/*.txt, lexicons/vader.txt and lexicons/empath.tsv.
"""

import argparse
import csv
import io
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Each of our categories beside Empath's of the same meaning, paired by their headings.
EMPATH_PAIRS: dict[str, list[str]] = {
    "personal_school": ["school", "college"],
    "personal_job": ["work", "occupation", "office", "business"],
    "personal_achievement": ["achievement"],
    "personal_home": ["home", "furniture"],
    "personal_sports": ["sports", "exercise"],
    "personal_music": ["music", "musical"],
    "personal_money": ["money", "banking", "payment", "economics"],
    "personal_religion": ["religion", "worship", "divine"],
    "personal_death": ["death", "kill"],
    "personal_body": ["body", "health", "injury"],
    "personal_sexuality": ["sexual"],
    "personal_eating": ["eating", "cooking"],
    "personal_sleeping": ["sleep"],
    "personal_grooming": ["hygiene"],
    "psychological_anxiety": ["fear", "nervousness"],
    "psychological_anger": ["anger", "rage", "aggression", "hate"],
    "psychological_sadness": ["sadness", "disappointment"],
    "psychological_hearing": ["hearing", "sound", "noise"],
    "psychological_communication": ["communication", "speaking"],
    "psychological_friends": ["friends"],
    "psychological_family": ["family"],
    "relativity_motion": ["movement"],
    "spoken_swearing": ["swearing_terms"],
}

Lists = dict[str, set[str]]


def read_categories() -> Lists:
    entries: Lists = {}
    includes: dict[str, list[str]] = {}
    name = ""
    for line in (ROOT / "resources/language/en/categories.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            name = line[1 : line.index("]")]
            entries[name], includes[name] = set(), []
        elif line.startswith("+"):
            includes[name] += line[1:].split()
        elif line and line[0] not in "#!":
            entries[name].update(line.split())

    def whole(category: str) -> set[str]:
        return entries[category].union(*map(whole, includes[category]))

    return {category: whole(category) for category in entries}


def report_coverage(program: Path, folder: Path) -> None:
    files = sorted(map(str, folder.glob("*.txt")))
    command = [str(program), "features", *files, "--set", "lexical,categories", "--language", "en"]
    rows = list(csv.DictReader(io.StringIO(subprocess.check_output(command, text=True))))
    shares = [float(row["coverage"]) for row in rows]
    words = [float(row["words"]) for row in rows]
    pooled = sum(share * count for share, count in zip(shares, words, strict=True)) / sum(words)
    spread = f"{min(shares):.1%} to {max(shares):.1%}"
    print(f"Coverage: {pooled:.1%} of {sum(words):,.0f} words in {len(rows)} texts ({spread})")


def report_vader(ours: Lists, file: Path) -> None:
    rows = [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()]
    valence = {row[0]: float(row[1]) for row in rows}
    for category, sign in (("psychological_positive_emotion", 1), ("psychological_negative_emotion", -1)):
        shared = ours[category] & valence.keys()
        agreed = sum(sign * valence[word] > 0 for word in shared)
        print(
            f"{category}: VADER rates {len(shared)} of {len(ours[category])}, {agreed / len(shared):.1%} with our sign"
        )


def report_empath(ours: Lists, file: Path) -> None:
    rows = [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()]
    empath = {row[0]: set(row[1:]) for row in rows}
    both = set().union(*empath.values()) & set().union(*ours.values())
    print(f"\nOver the {len(both):,} words that both Empath and we list:\n")
    print("| Category | Ours | Empath's | Both | Cohen's kappa |\n|---|---|---|---|---|")
    kappas: list[float] = []
    confirmed = listed = 0
    for category, names in EMPATH_PAIRS.items():
        a, b = ours[category] & both, set().union(*(empath[name] for name in names)) & both
        observed = 1 - len(a ^ b) / len(both)
        chance = (len(a) * len(b) + len(both - a) * len(both - b)) / len(both) ** 2
        kappas.append((observed - chance) / (1 - chance))
        confirmed, listed = confirmed + len(a & b), listed + len(a)
        print(f"| {category} | {len(a)} | {len(b)} | {len(a & b)} | {kappas[-1]:.2f} |")
    print(f"\nMean kappa {sum(kappas) / len(kappas):.2f}")
    print(f"Empath has {confirmed / listed:.1%} of ours under the same heading")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--program", type=Path, default=ROOT / "inkling")
    options = parser.parse_args()
    ours = read_categories()
    print(f"{len(set().union(*ours.values())):,} entries in {len(ours)} categories")
    report_vader(ours, options.data / "lexicons/vader.txt")
    report_empath(ours, options.data / "lexicons/empath.tsv")
    report_coverage(options.program.absolute(), options.data / "news-conferences")


if __name__ == "__main__":
    main()
