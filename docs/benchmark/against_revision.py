"""The rows that measure this checkout against an earlier git revision of kata."""

import resource
import shutil
import statistics
from functools import partial
from pathlib import Path

from measure import KATA, REPOSITORY, compare, medians, run, seconds

BUILD = ["cargo", "build", "--release", "--locked"]


def checkout(revision: str) -> Path:
    """It is kept under target/, so that its build serves later runs too."""
    commit = run("git", "rev-parse", "--verify", f"{revision}^{{commit}}", cwd=REPOSITORY).strip()
    folder = REPOSITORY / "target/revisions" / commit
    if not (folder / "Cargo.toml").exists():
        folder.mkdir(parents=True, exist_ok=True)
        run("git", "archive", "--output", Path("revision.tar").resolve(), commit, cwd=REPOSITORY)
        run("tar", "-xf", "revision.tar", "-C", folder)
    return folder


def cold_build(revision: str) -> None:
    def wall_and_cpu(source: Path) -> tuple[float, float]:
        run("cargo", "fetch", "--locked", cwd=source)
        shutil.rmtree(source / "target/release", ignore_errors=True)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        wall = seconds(*BUILD, "--target-dir", "target", cwd=source)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    earlier = checkout(revision)
    ours = wall_and_cpu(REPOSITORY)
    theirs = wall_and_cpu(earlier)
    compare("a cold release build", ours[0], revision, theirs[0])
    compare("its CPU time", ours[1], revision, theirs[1])


def whole_check(revision: str) -> None:
    """Both check this checkout's Python reference of each problem that they share."""
    earlier = checkout(revision)
    run(*BUILD, "--target-dir", "target", cwd=earlier)

    def check(kata: Path, cache: str, problem: str, _round: int) -> float:
        solution = REPOSITORY / "solutions" / problem / "reference.py"
        setting = f"KATA_CACHE_DIR={Path(cache).resolve()}"
        return seconds("env", setting, kata, "check", problem, solution)

    problems = sorted(folder.name for folder in (REPOSITORY / "problems").iterdir())
    times = [
        medians(
            partial(check, KATA, "cache", problem),
            partial(check, earlier / "target/release/kata", "earlier-cache", problem),
            rounds=3,
        )
        for problem in problems
        if (earlier / "problems" / problem).exists()
    ]
    for name, pick in (("median", statistics.median), ("slowest", max)):
        ours, theirs = (pick(column) for column in zip(*times))
        compare(f"the whole check, {name} of {len(times)} problems", ours, revision, theirs)


ROWS = (cold_build, whole_check)
