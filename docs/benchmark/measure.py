"""Runs commands, and takes their time and memory."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Union

REPOSITORY = Path(__file__).resolve().parents[2]
KATA = REPOSITORY / "target/release/kata"

Word = Union[str, Path]


def run(*command: Word, cwd: Word = ".") -> str:
    """A command that fails ends the benchmark, so that no wrong answer is ever timed."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout


@cache
def peer_tools() -> Path:
    """Installs the peers that are Python packages, and gives the folder of their commands."""
    home = REPOSITORY / "target/peers"
    run(sys.executable, "-m", "venv", home)
    run(home / "bin/pip", "install", "online-judge-tools==11.5.1", "setuptools", "pytest==9.2.0")
    return home / "bin"


def seconds(*command: Word, cwd: Word = ".") -> float:
    start = time.perf_counter()
    run(*command, cwd=cwd)
    return time.perf_counter() - start


def medians(*works: Callable[[int], float], rounds: int = 11) -> list[float]:
    """Takes turns, so that all see the same machine. One more round comes first, to warm up."""
    times = [[work(number) for work in works] for number in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*times[1:])]


def peak_mib(*command: Word, every: float = 0.0002) -> float:
    """Of the command's own process. The kernel's figure at exit would take in rustc's."""
    peak = 0
    with open("output.txt", "w") as output:
        process = subprocess.Popen(command, stdout=output)
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()
        peak = int(status[0]) if status else peak
        time.sleep(every)
    return peak / 1024


def compare(work: str, ours: float, peer: str, theirs: float) -> None:
    ratio = f"{ours / theirs:.2f}× its time, {theirs / ours:.1f}× its speed"
    print(f"{work}: {ours:.3f} s; {peer}: {theirs:.3f} s; {ratio}", flush=True)
