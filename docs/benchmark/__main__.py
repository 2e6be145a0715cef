"""Prints the figures in docs/performance.md: python3 docs/benchmark [ROW...]"""

import argparse
import os
import tempfile

import against_peers
import against_revision
import alone
import editing
from measure import REPOSITORY, run

PARTS = (editing, against_peers, alone, against_revision)
ROWS = {row.__name__: row for part in PARTS for row in part.ROWS}
# Each of these takes several minutes.
ONLY_BY_NAME = {"large_class", "cold_build", "whole_check"}
FIRST_RELEASE = "498fdfe"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
parser.add_argument(
    "--against",
    default=FIRST_RELEASE,
    metavar="REVISION",
    help="the git revision for cold_build and whole_check (default: the first release)",
)
arguments = parser.parse_args()
names = arguments.rows or [name for name in ROWS if name not in ONLY_BY_NAME]
if unknown := [name for name in names if name not in ROWS]:
    parser.error(f"there is no row named {unknown[0]}; choose from {', '.join(ROWS)}")

# That row makes the release build itself.
if names[0] != "cold_build":
    run(*against_revision.BUILD, cwd=REPOSITORY)
for name in names:
    with tempfile.TemporaryDirectory() as desk:
        os.chdir(desk)
        os.environ["KATA_CACHE_DIR"] = f"{desk}/cache"
        if ROWS[name] in against_revision.ROWS:
            ROWS[name](arguments.against)
        else:
            ROWS[name]()
