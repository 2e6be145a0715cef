"""Measures how often `kata why` points at a faulty line, mends the file, and how soon."""

import argparse
import difflib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import tomllib
from measure import KATA, REPOSITORY

EXTENSIONS = {
    "python": "py",
    "javascript": "js",
    "typescript": "ts",
    "java": "java",
    "cpp": "cpp",
    "c": "c",
    "go": "go",
    "rust": "rs",
}
# Each set is a folder beside this file, with one TOML file for each language.
SETS = {
    "slips": "slips",
    "unseen-slips": "unseen-slips",
    "tuning-slips": "drafts/tuning/slips",
    "tuning-drafts": "drafts/tuning/first-drafts",
    "held-out-slips": "drafts/held-out/slips",
    "held-out-drafts": "drafts/held-out/first-drafts",
}
# A pack with the problems of the files that are whole programs.
PROGRAMS = Path(__file__).resolve().parent / "drafts/programs"


@dataclass
class Sample:
    """A faulty file, and the nearest right one."""

    name: str
    problem: str
    language: str
    faults: list[str]
    faulty_lines: set[int]
    wrong: str
    right: str


@dataclass
class Finding:
    kind: str
    lines: list[int]

    def __str__(self) -> str:
        return f"{self.kind}@{listed(self.lines)}"


@dataclass
class Result:
    sample: Sample
    verdict: str
    findings: list[Finding]
    is_fixed: bool
    stopped: str | None
    first_finding_seconds: float | None
    seconds: float

    def is_on_a_fault(self, finding: Finding) -> bool:
        return not self.sample.faulty_lines.isdisjoint(finding.lines)

    def starts_on_a_fault(self) -> bool:
        return bool(self.findings) and self.is_on_a_fault(self.findings[0])

    def elsewhere(self) -> list[Finding]:
        """These may be false, but many faults can be mended in two places, so read them."""
        return [found for found in self.findings if found.lines and not self.is_on_a_fault(found)]


class NotMeasured(Exception):
    """`kata` gave no verdict, or one that contradicts the sample."""


def replace_once(text: str, old: str, new: str, name: str) -> str:
    # `count` would miss two matches that overlap.
    if old not in text or text.find(old) != text.rfind(old):
        sys.exit(f"{name}: {old!r} must match exactly once")
    return text.replace(old, new)


def differing_lines(wrong: str, right: str) -> set[int]:
    """The lines that differ from the right file, and those on both sides of a missing one."""
    matcher = difflib.SequenceMatcher(None, wrong.splitlines(), right.splitlines())
    lines: set[int] = set()
    for change, start, end, _, _ in matcher.get_opcodes():
        if change != "equal":
            lines.update(range(start + 1, end + 1) if end > start else (start, start + 1))
    return lines


def samples_in(set_name: str, language: str) -> Iterator[Sample]:
    """`solutions` are right files, which each slip breaks. `drafts` are faulty, and mended."""
    file = Path(__file__).parent / SETS[set_name] / f"{language}.toml"
    tables = tomllib.loads(file.read_text()) if file.exists() else {}
    number = 0
    for solution in tables.get("solutions", []):
        problem, right = solution["problem"], solution["source"]
        for slip in solution["slips"]:
            number += 1
            name = f"{problem}-{number}"
            wrong = replace_once(right, slip["replace"], slip["with"], f"{file}: {name}")
            lines = differing_lines(wrong, right)
            yield Sample(name, problem, language, [slip["what"]], lines, wrong, right)
    for draft in tables.get("drafts", []):
        name, right = draft["name"], draft["source"]
        for fault in draft["faults"]:
            for old, new in fault["mend"]:
                right = replace_once(right, old, new, f"{file}: {name}")
        faults = [fault["what"] for fault in draft["faults"]]
        # A diff can misplace a missing block that ends like its neighbour, so drafts list lines.
        lines = {line for fault in draft["faults"] for line in fault["lines"]}
        yield Sample(name, draft["problem"], language, faults, lines, draft["source"], right)


class Runner:
    def __init__(self, kata: Path, why_flags: list[str]) -> None:
        self.kata = kata
        self.why_flags = why_flags
        self.warm: set[str] = set()

    def run(self, command: str, problem: str, file: Path, *flags: str) -> str:
        words = [str(self.kata), command, problem, file.name, "--format", "json", *flags]
        words += ["--pack", str(PROGRAMS)]
        done = subprocess.run(words, cwd=file.parent, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            reason = " ".join((done.stderr or done.stdout).split())[:300]
            raise NotMeasured(f"`kata {command}` exited with {done.returncode}: {reason}")
        return done.stdout

    def warm_up(self, sample: Sample, right_file: Path) -> None:
        """A learner's earlier checks have cached the problem's inputs and the harness."""
        needs = {sample.problem, sample.language}
        if not needs <= self.warm:
            verdict = json.loads(self.run("check", sample.problem, right_file))["verdict"]
            if verdict != "accepted":
                raise NotMeasured(f"the right file's verdict is {verdict}")
            self.warm |= needs

    def ask_why(self, sample: Sample, folder: Path) -> Result:
        extension = EXTENSIONS[sample.language]
        file = folder / f"{sample.name}.{extension}"
        right_file = folder / f"{sample.name}-right.{extension}"
        file.write_text(sample.wrong)
        right_file.write_text(sample.right)
        Path(f"{file}.faults").write_text("".join(f"{fault}\n" for fault in sample.faults))
        self.warm_up(sample, right_file)

        start = time.perf_counter()
        output = self.run("why", sample.problem, file, "--fix", *self.why_flags)
        seconds = time.perf_counter() - start
        Path(f"{file}.json").write_text(output)
        said = json.loads(output)
        if said["verdict"] in ("accepted", "compile-error"):
            raise NotMeasured(f"the faulty file's verdict is {said['verdict']}")
        fix = said["fix"]
        findings = [Finding(found["kind"], found["lines"]) for found in said["findings"]]
        first, stopped = said.get("first_finding_seconds"), said["stopped"]
        return Result(sample, said["verdict"], findings, bool(fix), stopped, first, seconds)


def listed(lines: list[int] | set[int]) -> str:
    return ",".join(map(str, sorted(lines))) or "-"


def label(sample: Sample) -> str:
    return f"{sample.name}.{EXTENSIONS[sample.language]}"


def summary(result: Result) -> str:
    first = result.findings[0] if result.findings else "none"
    return (
        f"{label(result.sample):<48} {result.verdict:<14} "
        f"{'hit ' if result.starts_on_a_fault() else 'miss'} first={first!s:<20} "
        f"faulty={listed(result.sample.faulty_lines):<16} "
        f"fixed={'yes' if result.is_fixed else 'no':<3} stopped={result.stopped or '-':<9} "
        f"{result.seconds:.1f} s"
    )


def share(passes: list[bool]) -> str:
    return f"{sum(passes)}/{len(passes)} {sum(passes) / len(passes):.0%}" if passes else "-"


def median(times: list[float]) -> str:
    return f"{statistics.median(times):.1f} s" if times else "-"


def figures(results: list[Result]) -> dict[str, str]:
    def fixed(faults: int) -> str:
        return share([one.is_fixed for one in results if len(one.sample.faults) == faults])

    firsts = [one.first_finding_seconds for one in results]
    return {
        "first on a fault": share([one.starts_on_a_fault() for one in results]),
        "elsewhere": str(sum(len(one.elsewhere()) for one in results)),
        "no finding": str(sum(not one.findings for one in results)),
        "fixed, 1 fault": fixed(1),
        "fixed, 2 faults": fixed(2),
        "fixed, 3 faults": fixed(3),
        "to the first": median([first for first in firsts if first is not None]),
        "in all": median([one.seconds for one in results]),
        "longest": f"{max(one.seconds for one in results):.1f} s",
    }


def report(set_name: str, results: list[Result]) -> Iterator[str]:
    rows = {
        language: figures(group)
        for language in EXTENSIONS
        if (group := [one for one in results if one.sample.language == language])
    }
    rows["all"] = figures(results)
    yield f"\n{set_name:<16}" + "  ".join(rows["all"])
    for language, row in rows.items():
        yield f"{language:<16}" + "  ".join(cell.rjust(len(head)) for head, cell in row.items())
    for result in results:
        for finding in result.elsewhere():
            faulty = listed(result.sample.faulty_lines)
            yield f"elsewhere: {label(result.sample)} {finding}, faulty={faulty}"


def measure(set_name: str, samples: list[Sample], runner: Runner, folder: Path) -> bool:
    """Prints a line for each file and then the set's figures. True if every file was measured."""
    folder.mkdir(parents=True, exist_ok=True)
    results = []
    with open(folder / "summary.txt", "w") as log:

        def say(line: str) -> None:
            print(line, flush=True)
            print(line, file=log, flush=True)

        for sample in samples:
            try:
                results.append(runner.ask_why(sample, folder))
                say(summary(results[-1]))
            except NotMeasured as reason:
                say(f"{label(sample):<48} not measured: {reason}")
        for line in report(set_name, results) if results else ():
            say(line)
        say(f"{len(results)} of {len(samples)} files measured; see {folder}\n")
    return len(results) == len(samples)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("sets", nargs="+", metavar="SET", help=f"{', '.join(SETS)}; or tuning or held-out for both")
    add("--kata", type=Path, default=KATA, help="the binary (default: the release build)")
    add("--language", action="append", choices=EXTENSIONS, help="only this one (may be repeated)")
    add("--name", action="append", help="only files whose name holds this (may be repeated)")
    add("--seconds", help="passed on to `kata why`")
    add("--results", type=Path, default=REPOSITORY / "target/repairs", help="where to write")
    chosen = parser.parse_args()
    for word in chosen.sets:
        if not sets_named(word):
            parser.error(f"there is no set named {word}; choose from {', '.join(SETS)}")
    if not chosen.kata.is_file():
        parser.error(f"there is no {chosen.kata}; run `cargo build --release`, or pass --kata")
    return chosen


def sets_named(word: str) -> list[str]:
    return [name for name in SETS if name == word or name.startswith(f"{word}-")]


def main() -> None:
    chosen = arguments()
    why_flags = ["--seconds", chosen.seconds] if chosen.seconds else []
    runner = Runner(chosen.kata.resolve(), why_flags)
    outcomes = []
    with tempfile.TemporaryDirectory() as cache:
        # A cache that is kept makes tuning quicker, but its builds flatter the times.
        os.environ.setdefault("KATA_CACHE_DIR", cache)
        for set_name in (name for word in chosen.sets for name in sets_named(word)):
            samples = [
                sample
                for language in chosen.language or EXTENSIONS
                for sample in samples_in(set_name, language)
                if any(part in label(sample) for part in chosen.name or [""])
            ]
            if samples:
                outcomes.append(measure(set_name, samples, runner, chosen.results / set_name))
    if not outcomes:
        sys.exit("no file of those sets has that language and name")
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main()
