"""The rows that measure kata beside another tool on the same work."""

import json
import os
import shlex
from pathlib import Path

import work
from measure import KATA, compare, medians, peer_tools, run, seconds

HERE = Path(__file__).resolve().parent
READ_NUMBERS = """
fn numbers() -> Vec<Vec<i32>> {
    let row = |line: String| line.split(' ').map(|word| word.parse().unwrap()).collect();
    std::io::stdin().lines().map(|line| row(line.unwrap())).collect()
}
"""


def oj_test(cases: list[tuple[str, int]]) -> list[str]:
    """Writes the cases of online-judge-tools. The command lacks only the solution."""
    Path("test").mkdir()
    for number, (given, expected) in enumerate(cases):
        Path(f"test/{number}.in").write_text(given)
        Path(f"test/{number}.out").write_text(f"{expected}\n")
    # It has no option that turns its update check off.
    start = "from onlinejudge_command import main, update_checking\n"
    start += "update_checking.run = lambda: True\nmain.main()"
    return [str(peer_tools() / "python"), "-c", start, "test", "-c"]


def cases() -> None:
    problem = work.write_echo_problem(1000)
    oj = oj_test([(f"{n}\n", n) for n in range(1000)])
    Path("peer.rs").write_text(READ_NUMBERS + 'fn main() { println!("{}", numbers()[0][0]); }')
    run("rustc", "-O", "peer.rs")
    Path("peer.py").write_text("print(int(input()))")
    run("cc", "-O2", HERE / "forks.c", "-o", "forks")
    forks, rust, rust_peer, python, python_peer = medians(
        lambda _: seconds("./forks"),
        lambda _: seconds(KATA, "check", problem, work.write_echo("echo.rs")),
        lambda _: seconds(*oj, "./peer"),
        lambda _: seconds(KATA, "check", problem, work.write_echo("echo.py")),
        # The peer's own Python has no packages of the user's to slow its start.
        lambda _: seconds(*oj, shlex.join([oj[0], "peer.py"])),
        rounds=3,
    )
    compare("1,000 trivial cases, Rust", rust, "oj test", rust_peer)
    compare("1,000 trivial cases, Python", python, "oj test", python_peer)
    print(f"1,000 forks that do nothing: {forks:.3f} s")


def grade() -> None:
    oj = oj_test([(work.maze_text(maze), to) for maze, to in work.stored_mazes()])
    main = READ_NUMBERS + 'fn main() { println!("{}", min_turns(numbers())); }'
    for folder, rest in (("class", ""), ("programs", main)):
        Path(folder).mkdir()
        for number in range(50):
            Path(folder, f"student{number}.rs").write_text(work.edited(number) + rest)
    each = f'rustc -O --edition 2024 "$file" -o peer; {shlex.join(oj)} ./peer'

    def graded(number: int) -> float:
        os.environ["KATA_CACHE_DIR"] = str(Path(f"cache-{number}").resolve())
        return seconds(KATA, "grade", "class", "--problem", "min-turns", "--no-search")

    ours, theirs = medians(
        graded, lambda _: seconds("sh", "-ec", f"for file in programs/*; do {each}; done"), rounds=3
    )
    compare("grade 50, from an empty cache", ours, "rustc -O and oj test", theirs)


def solve_beside(label: str, arguments: list[str], peer: str, command: list[str]) -> None:
    answer = json.loads(run(KATA, "solve", *arguments, "--format=json"))["answer"]
    assert answer == int(run(*command)) > 0
    ours, theirs = medians(
        lambda _: seconds(KATA, "solve", *arguments), lambda _: seconds(*command), rounds=7
    )
    compare(label, ours, peer, theirs)


def queens() -> None:
    run("cc", "-O3", HERE / "queens.c", "-o", "peer")
    solve_beside("count 15 queens", ["n-queens-count", "n=15"], "C", ["./peer", "15"])


def maze() -> None:
    run("g++", "-O3", HERE / "turns.cpp", "-o", "peer")
    file = work.write_maze(2000, 2000)
    solve_beside("a 2000×2000 maze", ["min-turns", f"maze=@{file}"], "C++", ["./peer", file])


ROWS = (cases, grade, queens, maze)
