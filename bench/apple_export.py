"""Writes a simulated Apple Health export: python3 bench/apple_export.py export.xml [--gigabytes 2].

A watch and a phone record the same walks. The watch's 8,000 steps and 7 hours of sleep are each day's right answer.
"""

import argparse
from datetime import date, timedelta
from pathlib import Path

QUANTITY = "HKQuantityTypeIdentifier"
PLACEHOLDER = "YYYY-MM-DD"


def record(kind: str, model: str, start: int, seconds: int, unit: str, value: object) -> str:
    def stamp(second: int) -> str:
        return f"{PLACEHOLDER} {second // 3600:02}:{second // 60 % 60:02}:{second % 60:02} +0100"

    device = f"name:{model}, manufacturer:Apple Inc., model:{model}, hardware:{model}6,7, software:10.2"
    return (
        f' <Record type="{kind}" sourceName="Simulated {model}" sourceVersion="10.2"'
        f' device="&lt;&lt;HKDevice: 0x3012772a0&gt;, {device}&gt;" unit="{unit}"'
        f' creationDate="{stamp(start + seconds)}" startDate="{stamp(start)}" endDate="{stamp(start + seconds)}"'
        f' value="{value}"/>\n'
    )


def day_by_type() -> list[str]:
    """One day's records, at about a real watch's rates."""
    walks = range(8 * 3600, 21 * 3600 + 1200, 1200)
    awake = range(7 * 3600, 23 * 3600, 60)
    pulses = [*range(0, 86400, 240), *range(18 * 3600 + 1, 18 * 3600 + 1800, 5)]
    stage = "HKCategoryValueSleepAnalysisAsleepCore"
    types = [
        [record(QUANTITY + "HeartRate", "Watch", t, 0, "count/min", 60 + t % 7) for t in pulses],
        [record(QUANTITY + "StepCount", m, t, 150, "count", 200) for m in ("Watch", "iPhone") for t in walks],
        [
            record(QUANTITY + "DistanceWalkingRunning", m, t, 150, "km", 0.15)
            for m in ("Watch", "iPhone")
            for t in walks
        ],
        [record(QUANTITY + "BasalEnergyBurned", "Watch", t, 899, "kcal", 16) for t in range(0, 86400, 900)],
        [record(QUANTITY + "ActiveEnergyBurned", "Watch", t, 60, "kcal", 0.5) for t in awake],
        [record(QUANTITY + "PhysicalEffort", "Watch", t, 60, "kcal/hr·kg", 1.5) for t in awake[::4]],
        [record("HKCategoryTypeIdentifierSleepAnalysis", "Watch", t, 900, "", stage) for t in range(0, 7 * 3600, 900)],
    ]
    return ["".join(records) for records in types]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--gigabytes", type=float, default=2)
    options = parser.parse_args()
    types = day_by_type()
    count = int(options.gigabytes * 1e9 / sum(map(len, types))) + 1
    days = [str(date(2020, 1, 1) + timedelta(days=i)) for i in range(count)]
    with options.file.open("w", encoding="utf-8") as out:
        out.write('<?xml version="1.0" encoding="UTF-8"?>\n<HealthData locale="en_GB">\n')
        for records in types:
            out.writelines(records.replace(PLACEHOLDER, day) for day in days)
        out.write("</HealthData>\n")
    print(f"{count} days")


if __name__ == "__main__":
    main()
