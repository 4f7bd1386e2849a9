from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import inkling
from conftest import keystrokes, program, with_warnings, write

EVENTS = pd.DataFrame(
    {"participant": ["007"], "date": [pd.Timestamp("2026-02-01")], "event": ["new keyboard"], "restart": [False]}
)


@pytest.fixture
def diary():
    """Holds grow by 40 ms on 10 February."""
    days = pd.date_range("2026-01-01 10:00", periods=70)
    holds = np.random.default_rng(1).normal(100, 2, len(days)).round() + 40 * (days >= "2026-02-10")
    return pd.concat(
        keystrokes(hold_ms=hold, participant="007", session=i, session_start=days[i]) for i, hold in enumerate(holds)
    )


def test_finds_a_planted_change_and_writes_what_the_command_writes(diary):
    tracking = inkling.track(diary, measures="hold_mean", baseline=20, events=EVENTS, out="python")
    change = tracking.changes.iloc[0]
    assert (change["participant"], change["direction"]) == ("007", "up")
    assert "2026-02-07" <= change["since"] <= "2026-02-13"
    assert change["size"] == pytest.approx(40, abs=5)
    assert list(tracking.trends["days"]) == [70]
    assert "icc" in tracking.reliability
    assert "new keyboard" in tracking.html

    write(Path("keys.csv"), diary)
    write(Path("events.csv"), EVENTS)
    program("track", "keys.csv", "--measures", "hold_mean", "--baseline", 20, "--events", "events.csv", "--out", "own")
    for name in ["report.html", "changes.csv", "trends.csv", "reliability.csv"]:
        assert Path("python", name).read_bytes() == Path("own", name).read_bytes(), name


def test_takes_a_model_or_its_path(diary):
    people = [f"P{i}" for i in range(20)]
    for i, person in enumerate(people):
        write(Path(f"keys/{person}.csv"), keystrokes(hold_ms=95 + i + 30 * (i % 2)))
    write(Path("sheet.csv"), pd.DataFrame({"id": people, "slow": [0, 1] * 10}))
    Path("study.toml").write_text(
        "[participants]\nfile = 'sheet.csv'\n[outcome]\ncolumn = 'slow'\npositive = 1\n"
        "[[data]]\nkind = 'typing'\nfiles = 'keys/{participant}.csv'\n"
    )
    results, _ = with_warnings(inkling.run, ".", permutations=0, out="out")
    held, _ = with_warnings(inkling.track, diary, model=results.model)
    saved, _ = with_warnings(inkling.track, diary, model="out/model.inkling")
    plain, _ = with_warnings(inkling.track, diary)
    pd.testing.assert_frame_equal(held.trends, saved.trends)
    assert len(held.trends) == len(plain.trends) + 1
