"""Measures `track` on public data, and on the simulator's planted declines.

Usage: python bench/tracking.py DATA [--program ./inkling] [--keep DIR] [--only NAME]
DATA holds tappy/, neuroqwerty/, news-conferences/ and wearables/lifesnaps-daily.csv.
"""

import argparse
import csv
import io
import re
import subprocess
import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Row = dict[str, str]

# The baseline's 14 days and the shortest window's 7.
DAYS_NEEDED = 21
HOLD_MEASURES = {"hold_mean", "hold_slower_hand"}
TAPPY_LINE = re.compile(
    rb"^(\w+\t(\d{6})\t)(\d\d):(\d\d):(\d\d\.\d+)\t([LRS])\t([\d.]+)\t(\w\w)\t([\d.]+)\t([\d.]+)\t?\r?$"
)

LIFESNAPS_STUDY = """name = "LifeSnaps"
[[data]]
kind = "wearable"
files = "lifesnaps-daily.csv"
[data.columns]
participant = "id"
energy_kcal = "calories"
distance_m = "distance"
heart_rate = "bpm"
resting_heart_rate = "resting_hr"
sleep_minutes = "minutesAsleep"
in_bed_ms = "sleep_duration"
sitting_minutes = "sedentary_minutes"
light_minutes = "lightly_active_minutes"
moderate_minutes = "moderately_active_minutes"
vigorous_minutes = "very_active_minutes"
"""

CONFERENCE_STUDY = """name = "Presidential news conferences"
language = "en"
[[data]]
kind = "text"
files = "{participant}/{date}_*.txt"
monologue = true
"""


def rows_of(text: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(text)))


@dataclass
class Bench:
    program: Path
    data: Path
    work: Path

    def inkling(self, *words: str | Path) -> str:
        return subprocess.run([self.program, *words], check=True, stdout=subprocess.PIPE, text=True).stdout

    def track(self, study: Path, name: str, *options: str | Path) -> list[Row]:
        self.inkling("track", study, "--out", self.work / name, *options)
        return self.table(name, "changes.csv")

    def table(self, name: str, file: str) -> list[Row]:
        return rows_of((self.work / name / file).read_text())

    def print_alarms(self, title: str, name: str) -> None:
        days: Counter[str] = Counter()
        for row in self.table(name, "trends.csv"):
            days[row["participant"]] = max(days[row["participant"]], int(row["days"]))
        tested = [count for count in days.values() if count >= DAYS_NEEDED]
        changes = self.table(name, "changes.csv")
        people = len({row["participant"] for row in changes})
        by_measure = Counter(measure for _, measure in {(row["participant"], row["measure"]) for row in changes})
        print(f"{title}: {people} of {len(tested)} people flagged, over {sum(tested)} days with data")
        print(f"  people by measure: {dict(by_measure.most_common())}")


def lengthened(line: bytes, first_day: bytes) -> bytes:
    """Presses stay where they were, so each key is released 20 % later and the flight after it is that much shorter."""
    match = TAPPY_LINE.match(line)
    if not match or match[2] < first_day:
        return line
    start, _, hours, minutes, seconds, hand, hold, direction, latency, flight = match.groups()
    release = min(86399.999, 3600 * int(hours) + 60 * int(minutes) + float(seconds) + 0.2 * float(hold) / 1000)
    whole, milliseconds = divmod(round(1000 * release), 1000)
    clock = b"%02d:%02d:%02d.%03d" % (whole // 3600, whole // 60 % 60, whole % 60, milliseconds)
    shorter = float(flight) - 0.2 * (float(latency) - float(flight))
    return b"%s%s\t%s\t%06.1f\t%s\t%s\t%06.1f\t\r" % (
        start,
        clock,
        hand,
        1.2 * float(hold),
        direction,
        latency,
        shorter,
    )


def write_lengthened(source: Path, folder: Path, onsets: dict[str, str]) -> None:
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(source) as logs:
        for member in logs.namelist():
            person = Path(member).name.split("_")[0]
            if person in onsets:
                first_day = onsets[person][2:].replace("-", "").encode()
                lines = (lengthened(line, first_day) for line in logs.read(member).split(b"\n"))
                (folder / Path(member).name).write_bytes(b"\n".join(lines))


def tappy(bench: Bench) -> None:
    source = bench.data / "tappy"
    with zipfile.ZipFile(source / "Archived-users.zip") as users:
        is_control = {
            Path(name).stem.removeprefix("User_"): b"Parkinsons: False" in users.read(name)
            for name in users.namelist()
            if name.endswith(".txt")
        }
    days: dict[str, list[str]] = defaultdict(list)
    for row in rows_of(bench.inkling("features", source, "--by", "day")):
        if float(row["keystrokes"]) >= 100 and row["participant"] in is_control:
            days[row["participant"]].append(row["day"])
    days = {person: own for person, own in days.items() if len(own) >= 40}
    controls = {person for person in days if is_control[person]}
    write_lengthened(source / "Archived-Data.zip", bench.work / "tappy-logs", {p: own[25] for p, own in days.items()})

    def soon(changes: list[Row]) -> list[Row]:
        own = (row for row in changes if row["participant"] in days)
        return [row for row in own if row["day"] in days[row["participant"]][25:39]]

    def people(changes: list[Row]) -> set[str]:
        return {row["participant"] for row in changes} & days.keys()

    print(
        f"Tappy: {len(days)} typists; the {len(controls)} controls have {sorted(len(days[p]) for p in controls)} days"
    )
    for name, options in {"all": [], "hold_mean": ["--measures", "hold_mean"]}.items():
        before = bench.track(source, f"tappy-{name}", *options)
        after = bench.track(bench.work / "tappy-logs", f"tappy-lengthened-{name}", *options)
        holds = [row for row in after if row["measure"] in HOLD_MEASURES and row["direction"] == "up"]
        print(f"  measures: {name}")
        print(f"    lengthened, within 14 typing days: {len(people(soon(after)))} flagged")
        print(f"      for longer holds: {len(people(soon(holds)))}; for longer holds at any time: {len(people(holds))}")
        print(f"    unchanged, in those same 14 days: {len(people(soon(before)))} flagged")
        print(f"    unchanged, at any time: {len(people(before) & controls)} controls,", end=" ")
        print(f"{len(people(before) - controls)} of {len(days) - len(controls)} with Parkinson's")


def president_alone(transcript: str) -> str:
    """The files join paragraphs with commas. `Q.` starts a question, and a paragraph in capitals is a heading."""
    kept = []
    answering = True
    without_notes = re.sub(r"\[[^\]]*\]\s*", "", transcript)
    for part in re.split(r",(?=[^\s\d])|(?=\bQ\. |THE PRESIDENT[.:] )", without_notes):
        paragraph = part.strip()
        if re.match(r"Q\.|Reporter[.:]|N(OTE|ote):|M(r|rs|iss)\.? \w+: ", paragraph):
            answering = False
        answering |= paragraph.startswith("THE PRESIDENT")
        if answering and not paragraph.isupper():
            kept.append(paragraph.removeprefix("THE PRESIDENT."))
    return "\n\n".join(kept)


def conferences(bench: Bench) -> None:
    source = bench.data / "news-conferences"
    study = bench.work / "conference-texts"
    for row in csv.DictReader(io.StringIO((source / "index.tsv").read_text()), delimiter="\t"):
        file = study / row["president"].split()[-1] / f"{row['date']}_{row['file']}"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(president_alone((source / row["file"]).read_text()))
    (study / "study.toml").write_text(CONFERENCE_STUDY)
    bench.track(study, "conferences")
    bench.print_alarms("News conferences", "conferences")
    bench.track(study, "conferences-more", "--set", "lexical,fluency,categories")
    bench.print_alarms("News conferences, with fluency and categories", "conferences-more")


def lifesnaps(bench: Bench) -> None:
    study = bench.work / "lifesnaps-days"
    study.mkdir(exist_ok=True)
    (study / "lifesnaps-daily.csv").write_bytes((bench.data / "wearables/lifesnaps-daily.csv").read_bytes())
    (study / "study.toml").write_text(LIFESNAPS_STUDY)
    bench.track(study, "lifesnaps")
    bench.print_alarms("LifeSnaps", "lifesnaps")


def neuroqwerty(bench: Bench) -> None:
    bench.track(bench.data / "neuroqwerty", "neuroqwerty", "--include", "cohort == 'CS1PD'")
    print("| neuroQWERTY CS1PD | People | Days apart | ICC | Smallest detectable change |\n|---|---|---|---|---|")
    for row in bench.table("neuroqwerty", "reliability.csv"):
        icc, low, high, change = (float(row[key]) for key in ("icc", "low", "high", "smallest_detectable_change"))
        print(f"| `{row['measure']}` | {row['people']} | {row['days_apart']} |", end=" ")
        print(f"{icc:.2f} ({low:.2f} to {high:.2f}) | {change:.3g} {row['unit']} |")


def simulator(bench: Bench) -> None:
    for effect in ("1", "2"):
        study = bench.work / f"simulated-{effect}"
        bench.inkling("simulate", "--out", study, "--participants", "200", "--days", "120", "--effect", effect)
        starts = {row["participant"]: row["decline_starts"] for row in rows_of((study / "truth.csv").read_text())}
        starts = {person: day for person, day in starts.items() if day}
        changes = bench.track(study, f"simulator-{effect}")
        found = {row["participant"] for row in changes if row["day"] >= starts.get(row["participant"], "never")}
        others = {row["participant"] for row in changes} - starts.keys()
        print(f"Simulator, effect {effect}: {len(found)} of {len(starts)} declines flagged,", end=" ")
        print(f"and {len(others)} of {200 - len(starts)} stable people")


PARTS: list[Callable[[Bench], None]] = [tappy, conferences, lifesnaps, neuroqwerty, simulator]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--program", type=Path, default=ROOT / "inkling")
    parser.add_argument("--keep", type=Path, help="a folder for the studies and reports")
    parser.add_argument("--only", choices=[part.__name__ for part in PARTS])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.program.absolute(), options.data, options.keep or Path(scratch))
        bench.work.mkdir(parents=True, exist_ok=True)
        for part in PARTS:
            if options.only in (None, part.__name__):
                part(bench)


if __name__ == "__main__":
    main()
