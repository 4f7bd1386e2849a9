"""Runs Inkling and a peer on the same work, checks that their results agree, and prints the table of docs/speed.md.

Usage: INKLING_DATA=FOLDER scripts/bench peers [ROW...] [--share 0.1]
A peer's time leaves out starting Python, importing and loading its model.
"""

import os
import sys

from compared.timing import CORES, Comparison, settings_from_command_line

# Before the peers are imported. They get two cores, and the best BLAS routines that the processor has.
os.environ["POLARS_MAX_THREADS"] = str(CORES)
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)

from compared.models import compare_adams, compare_forest, compare_svm
from compared.parser import compare_parser
from compared.tappy import compare_tappy

ROWS = {
    "tappy": compare_tappy,
    "adams": compare_adams,
    "svm": compare_svm,
    "forest": compare_forest,
    "parser": compare_parser,
}


def table_row(found: Comparison) -> str:
    ours, theirs = found.ours, found.theirs
    cells = [
        found.work,
        found.peer,
        f"{theirs.wall_s:.3g} s",
        f"{ours.wall_s:.3g} s",
        f"**{theirs.wall_s / ours.wall_s:.1f}×**",
        f"{theirs.cpu_s / ours.cpu_s:.1f}×",
        found.evidence if found.agree else f"THEY DISAGREE: {found.evidence}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    rows = settings_from_command_line(__doc__, list(ROWS))
    print("| Work | Peer | Its time | Inkling's | Ratio | By CPU time | Agreement |\n" + "|---" * 7 + "|")
    agree = True
    for name, setting in rows:
        found = ROWS[name](setting)
        print(table_row(found), flush=True)
        agree &= found.agree
    sys.exit(0 if agree else 1)


if __name__ == "__main__":
    main()
