"""The rows that measure the time from an edit to its verdict, beside each language's usual way."""

import json
import os
import pty
import select
import subprocess
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

from measure import KATA, Word, compare, medians, peer_tools, run, seconds

# Each solves `subsets`, and the edit is to the number that stands for EDIT.
SOLUTIONS = {
    "rs": """
fn subsets(nums: Vec<i32>) -> Vec<Vec<i32>> {
    let mut found = Vec::new();
    grow(&nums, &mut Vec::new(), &mut found);
    found
}
fn grow(rest: &[i32], subset: &mut Vec<i32>, found: &mut Vec<Vec<i32>>) {
    found.push(subset.clone());
    for index in 0..rest.len().min(EDIT) {
        subset.push(rest[index]);
        grow(&rest[index + 1..], subset, found);
        subset.pop();
    }
}
""",
    "py": """
def subsets(nums):
    subset, found = [], []
    def grow(start):
        found.append(subset.copy())
        for index in range(start, min(len(nums), EDIT)):
            subset.append(nums[index])
            grow(index + 1)
            subset.pop()
    grow(0)
    return found
""",
    "js": """
function subsets(nums) {
  const subset = [], found = [];
  function grow(start) {
    found.push([...subset]);
    for (let index = start; index < Math.min(nums.length, EDIT); index++) {
      subset.push(nums[index]);
      grow(index + 1);
      subset.pop();
    }
  }
  grow(0);
  return found;
}
""",
    "ts": """
function subsets(nums: number[]): number[][] {
  const subset: number[] = [], found: number[][] = [];
  function grow(start: number): void {
    found.push([...subset]);
    for (let index = start; index < Math.min(nums.length, EDIT); index++) {
      subset.push(nums[index]);
      grow(index + 1);
      subset.pop();
    }
  }
  grow(0);
  return found;
}
""",
    "java": """
import java.util.*;
class Solution {
    List<List<Integer>> found = new ArrayList<>();
    List<List<Integer>> subsets(int[] nums) {
        grow(nums, 0, new ArrayList<>());
        return found;
    }
    void grow(int[] nums, int start, List<Integer> subset) {
        found.add(new ArrayList<>(subset));
        for (int index = start; index < Math.min(nums.length, EDIT); index++) {
            subset.add(nums[index]);
            grow(nums, index + 1, subset);
            subset.remove(subset.size() - 1);
        }
    }
}
""",
    "cpp": """
#include <bits/stdc++.h>
using namespace std;
struct Solution {
    vector<int> subset;
    vector<vector<int>> found;
    vector<vector<int>> subsets(vector<int>& nums) {
        grow(nums, 0);
        return found;
    }
    void grow(vector<int>& nums, int start) {
        found.push_back(subset);
        for (int index = start; index < min((int)nums.size(), EDIT); index++) {
            subset.push_back(nums[index]);
            grow(nums, index + 1);
            subset.pop_back();
        }
    }
};
""",
    "go": """package main
func subsets(nums []int) (found [][]int) {
    var subset []int
    var grow func(start int)
    grow = func(start int) {
        found = append(found, append([]int{}, subset...))
        for index := start; index < len(nums) && index < EDIT; index++ {
            subset = append(subset, nums[index])
            grow(index + 1)
            subset = subset[:len(subset)-1]
        }
    }
    grow(0)
    return found
}
""",
    "c": """
int subset[32], **found, *sizes, count;
void grow(int* nums, int numsSize, int start, int size) {
    found[count] = memcpy(malloc(size * sizeof(int)), subset, size * sizeof(int));
    sizes[count++] = size;
    for (int index = start; index < numsSize && index < EDIT; index++) {
        subset[size] = nums[index];
        grow(nums, numsSize, index + 1, size + 1);
    }
}
int** subsets(int* nums, int numsSize, int* returnSize, int** returnColumnSizes) {
    found = malloc(sizeof(int*) << numsSize);
    *returnColumnSizes = sizes = malloc(sizeof(int) << numsSize);
    count = 0;
    grow(nums, numsSize, 0, 0);
    *returnSize = count;
    return found;
}
""",
}

ASSERTIONS = {
    "rs": "#[test] fn one() { assert_eq!(subsets(vec![1, 2]).len(), 4); }\n"
    'fn main() { println!("{:?}", subsets(vec![1, 2])); }',
    "go": "func TestOne(t *testing.T) { if len(subsets([]int{1, 2})) != 4 { t.Fail() } }",
    "py": "def test_one(): assert len(subsets([1, 2])) == 4",
    "js": 'require("node:test")("one", () =>'
    ' require("node:assert").equal(subsets([1, 2]).length, 4));',
    "java": "class Main { public static void main(String[] arguments) {"
    " assert new Solution().subsets(new int[] {1, 2}).size() == 4; } }",
    "cpp": "int main() { vector<int> nums{1, 2}; assert(Solution().subsets(nums).size() == 4); }",
}

JAVAC_AND_JAVA: list[list[Word]] = [["javac", "Main.java"], ["java", "-ea", "Main"]]


def edited(extension: str, number: int) -> str:
    return SOLUTIONS[extension].replace("EDIT", str(100 + number))


def check(extension: str, number: int, *flags: str) -> float:
    Path(file := f"my.{extension}").write_text(edited(extension, number))
    return seconds(KATA, "check", "subsets", file, *flags)


def peer(file: str, number: int, *commands: list[Word]) -> float:
    extension = file.rpartition(".")[2]
    solution = edited(extension, number).replace("package main", 'package main; import "testing"')
    Path(file).write_text(solution + ASSERTIONS[extension])
    return sum(seconds(*command) for command in commands)


def cargo(crate: str, *actions: str) -> list[list[Word]]:
    run("cargo", "new", "--vcs=none", crate)
    return [["cargo", *it.split(), "-q", f"--manifest-path={crate}/Cargo.toml"] for it in actions]


def pytest() -> list[Word]:
    return [peer_tools() / "pytest", "-q", "test_my.py"]


def edit_in(extension: str, name: str, file: str, *commands: list[Word]) -> None:
    ours, theirs = medians(
        lambda number: check(extension, number, "--no-search"),
        lambda number: peer(file, number, *commands),
        rounds=21,
    )
    compare(f"edit to verdict, stored cases, .{extension}", ours, name, theirs)


def edit() -> None:
    edit_in("rs", "cargo test", "tested/src/main.rs", *cargo("tested", "test"))
    edit_in("py", "pytest", "test_my.py", pytest())
    edit_in("js", "node --test", "my.test.js", ["node", "--test", "my.test.js"])
    typed, untyped = medians(
        lambda number: check("ts", 50 + number, "--no-search"),
        lambda number: check("js", 50 + number, "--no-search"),
        rounds=21,
    )
    compare("edit to verdict, stored cases, .ts", typed, "kata on .js", untyped)
    edit_in("java", "javac, java", "Main.java", *JAVAC_AND_JAVA)
    edit_in("cpp", "g++ -O2, the program", "peer.cpp", ["g++", "-O2", "peer.cpp"], ["./a.out"])
    in_c, in_cpp = medians(
        lambda number: check("c", 50 + number, "--no-search"),
        lambda number: check("cpp", 50 + number, "--no-search"),
        rounds=21,
    )
    compare("edit to verdict, stored cases, .c", in_c, "kata on .cpp", in_cpp)
    edit_in("go", "go test", "peer_test.go", ["go", "test", "peer_test.go"])
    as_rustlings_does = cargo("saved", "build", "test", "clippy --profile test")
    searched, on_save = medians(
        lambda number: check("rs", 100 + number),
        lambda number: peer("saved/src/main.rs", number, *as_rustlings_does),
    )
    compare("edit to verdict, with the search, .rs", searched, "build, test and clippy", on_save)


Save = Callable[[int], float]
QUIET_SECONDS = 4


def await_quiet(output: int) -> None:
    """After a verdict, kata counts the solution's calls and warms up for the next save."""
    while select.select([output], [], [], QUIET_SECONDS)[0]:
        os.read(output, 1 << 16)


def await_text(output: int, text: bytes) -> None:
    seen = b""
    while text not in seen:
        assert select.select([output], [], [], 60)[0], seen.decode()
        seen += os.read(output, 1 << 16)


def timed_save(file: Path, output: int, sign: bytes, tell: Callable[[str], None]) -> Save:
    """A save is timed until `sign` is in the output. `tell` gets the text once it is on disk."""

    extension = file.suffix[1:]
    comment = "#" if extension == "py" else "//"

    def save(number: int) -> float:
        # The file's name makes the text differ from any other file's, so no build is shared.
        text = f"{edited(extension, 1 + number)}{comment} {file}\n"
        start = time.perf_counter()
        file.write_text(text)
        tell(text)
        await_text(output, sign)
        taken = time.perf_counter() - start
        await_quiet(output)
        return taken

    return save


@contextmanager
def watching(file: Path) -> Iterator[Save]:
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (40, 100))
    file.write_text(edited(file.suffix[1:], 0))
    command: list[Word] = [KATA, "watch", "subsets", file]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, start_new_session=True) as kata:
        try:
            await_text(screen, b"accepted")
            await_quiet(screen)
            # The search starts once every stored case has passed.
            yield timed_save(file, screen, b"searching for an input", lambda _: None)
        finally:
            kata.terminate()


@contextmanager
def serving(file: Path) -> Iterator[Save]:
    with subprocess.Popen([KATA, "lsp"], stdin=PIPE, stdout=PIPE, bufsize=0) as kata:
        requests, replies = kata.stdin, kata.stdout
        assert requests and replies

        def send(**message: object) -> None:
            body = json.dumps({"jsonrpc": "2.0", **message})
            requests.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())

        def tell(text: str) -> None:
            document = {"uri": file.resolve().as_uri()}
            send(method="textDocument/didSave", params={"textDocument": document, "text": text})

        send(id=1, method="initialize", params={"initializationOptions": {"showsResults": True}})
        yield timed_save(file, replies.fileno(), b'"finished":false', tell)


def watch() -> None:
    with watching(Path("my.py")) as save:
        tests = pytest()
        ours, theirs = medians(save, lambda number: peer("test_my.py", number, tests))
    compare("save to verdict in watch, Python", ours, "pytest", theirs)
    with watching(Path("my.java")) as save:
        ours, theirs = medians(save, lambda number: peer("Main.java", number, *JAVAC_AND_JAVA))
    compare("save to verdict in watch, Java", ours, "javac, java", theirs)


def lsp() -> None:
    watched, served = (Path(home, "practice/subsets.py") for home in ("watched", "served"))
    for file in (watched, served):
        Path(home := file.parts[0]).mkdir()
        run(KATA, "start", "subsets", "--lang", "python", cwd=home)
    with watching(watched) as in_watch, serving(served) as in_editor:
        ours, theirs = medians(in_editor, in_watch)
    compare("save to verdict in kata lsp, Python", ours, "kata watch", theirs)
    run(KATA, "start", "subsets", "--lang", "java", cwd="served")
    with serving(served.with_suffix(".java")) as save:
        ours, theirs = medians(save, lambda number: peer("Main.java", number, *JAVAC_AND_JAVA))
    compare("save to verdict in kata lsp, Java", ours, "javac, java", theirs)


ROWS = (edit, watch, lsp)
