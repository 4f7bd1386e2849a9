"""Tappy's logs to the 27 features of adams2017, against polars."""

import io
import zipfile
from pathlib import Path

import numpy as np
import polars as pl

from compared.timing import CORES, Comparison, Setting, best_of, time_call, time_program

FIELDS = {
    "participant": pl.Categorical(),
    "date": pl.UInt32(),
    "time": pl.String(),
    "hand": pl.Categorical(),
    "hold": pl.Float64(),
    "direction": pl.Categorical(),
    "latency": pl.Float64(),
    "flight": pl.Float64(),
    "rest": pl.String(),
}


def moments(name: str, values: pl.Expr) -> list[pl.Expr]:
    return [
        values.mean().alias(f"{name}_mean"),
        values.std().alias(f"{name}_sd"),
        values.skew(bias=False).alias(f"{name}_skewness"),
        values.kurtosis(bias=False).alias(f"{name}_kurtosis"),
    ]


def polars_features(folder: Path) -> pl.DataFrame:
    lines = pl.scan_csv(
        folder / "*.txt",
        separator="\t",
        has_header=False,
        quote_char=None,
        schema=FIELDS,
        ignore_errors=True,
        truncate_ragged_lines=True,
        raise_if_empty=False,
    )
    intact = pl.col("rest").is_null() & (pl.col("participant").cat.len_bytes() == 10)
    keys = (
        lines.filter(intact, pl.col("time").str.len_bytes() == 12, pl.col("hold").is_between(0, 5000, closed="none"))
        .drop("rest")
        .drop_nulls()
        .unique()
    )
    hold, latency = pl.col("hold"), pl.col("latency")
    groups = {"hold_left": hold.filter(pl.col("hand") == "L"), "hold_right": hold.filter(pl.col("hand") == "R")}
    for way in ("LR", "RL", "LL", "RR"):
        groups[f"latency_{way.lower()}"] = latency.filter((pl.col("direction") == way) & (latency <= 800))
    return (
        keys.group_by("participant")
        .agg(moment for name, values in groups.items() for moment in moments(name, values))
        .with_columns(
            hold_difference=pl.col("hold_left_mean") - pl.col("hold_right_mean"),
            latency_cross_difference=pl.col("latency_lr_mean") - pl.col("latency_rl_mean"),
            latency_same_difference=pl.col("latency_ll_mean") - pl.col("latency_rr_mean"),
        )
        .collect(engine="streaming")
    )


def compare_tappy(setting: Setting) -> Comparison:
    with zipfile.ZipFile(setting.data / "tappy" / "Archived-Data.zip") as archive:
        logs = [member for member in archive.infolist() if not member.is_dir()]
        logs = logs[: setting.part_of(len(logs))]
        archive.extractall(setting.scratch, logs)
    folder = (setting.scratch / logs[0].filename).parent
    command = (setting.program, "features", folder, "--set", "adams2017", "--threads", CORES)
    ours, printed = best_of(3, lambda: time_program(*command))
    theirs, expected = best_of(3, lambda: time_call(lambda: polars_features(folder)))

    found = pl.read_csv(io.StringIO(printed), infer_schema_length=None)
    expected = expected.cast({"participant": pl.String})
    expected = found.select("participant").join(expected, "participant", "left", maintain_order="left")
    names = found.columns[1:]
    # Each side has its own way with a line that is damaged but still has the right shape.
    same = np.isclose(found[names].to_numpy(), expected[names].to_numpy(), rtol=1e-3, atol=1e-3, equal_nan=True).mean()
    return Comparison(
        f"Unzipped Tappy ({sum(log.file_size for log in logs) / 1e6:.0f} MB) to {len(names)} features",
        f"polars {pl.__version__}",
        ours,
        theirs,
        same >= 0.99,
        f"{100 * same:.1f} % of values within 0.1 %",
    )
