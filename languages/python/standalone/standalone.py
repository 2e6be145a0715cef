"""Calls a solution once, outside the judge, and prints its answer as JSON."""

from __future__ import annotations

import json
import linecache
import math
import os
import sys
from pathlib import Path
from typing import Any

import wire
from kata import TreeNode
from learner import WHOLE_PROGRAM, CompileError, Solution, make_way
from preamble import add_names

# As in a check. A debugger makes each call slow, so there endless recursion is stopped sooner.
RECURSION_LIMIT = 262_144
DEBUGGING_RECURSION_LIMIT = 10_000
# As in src/value/wire.rs. Without a limit, a cycle would be followed for ever.
MAX_NODES = 2_000_000


def run(file: str, input_file: str, signature: list[str], copy: str | None = None) -> None:
    """`copy` holds the code to run, if that is not just what `file` holds."""
    source = Path(copy or file).read_text(encoding="utf-8-sig")
    # pdb lists the text that is run, whatever encoding the file was saved in.
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    solution = Solution(file, source, signature)
    uses_pdb = "--pdb" in sys.argv
    is_debugged = uses_pdb or sys.gettrace() or "pydevd" in sys.modules
    solution.recursion_limit = DEBUGGING_RECURSION_LIMIT if is_debugged else RECURSION_LIMIT
    is_program = solution.in_place == WHOLE_PROGRAM
    if uses_pdb:
        from debugger import Debugger

        solution.run = Debugger(file, is_program=is_program).call
    if is_program:
        os.dup2(os.open(input_file, os.O_RDONLY), 0)
    encoded = wire.write("", "s") if is_program else read_input(input_file, solution.params)
    add_names(solution.used_names())
    make_way(file)
    if uses_pdb and not is_program:
        tag, payload = solution.reply(encoded)
        # Leaving the debugger early is no failure of the solution's.
        if "KATA_REPLY" in os.environ and not (tag + payload).startswith(b"CBdbQuit"):
            Path(os.environ["KATA_REPLY"]).write_bytes(tag + payload)
    else:
        call_and_print(solution, encoded)


def call_and_print(solution: Solution, encoded: bytes) -> None:
    """The solution's own exceptions are left uncaught, which is where a debugger stops."""
    code = unlinked(solution.answer)
    try:
        (answer,) = wire.read_all(solution.call(encoded), [code], lambda _, value: TreeNode(value))
    except CompileError as error:
        if error.args[0] == "syntax":
            sys.exit(f"{solution.file_name}:{error.args[1]}: {error.args[3]}")
        sys.exit(f"{solution.file_name} has no function `{solution.name}` that fits the problem")
    except wire.WrongType as wrong:
        sys.exit(str(wrong))
    text = json.dumps(flattened(answer, code), ensure_ascii=False, separators=(",", ":"))
    sys.stdout.flush()
    sys.stdout.buffer.write(f"\n{text}\n".encode())


def unlinked(code: str) -> str:
    """In JSON and in the judge's bytes, a linked list is a list of ints."""
    return code.replace("n", "[i")


def read_input(path: str, codes: list[str]) -> bytes:
    try:
        values = json.loads(Path(path).read_bytes()).values()
        if len(values) == len(codes):
            typed = zip(values, map(unlinked, codes))
            return b"".join(wire.write(built(it, code), code) for it, code in typed)
    except (ValueError, TypeError, AttributeError, IndexError, wire.WrongType):
        pass
    sys.exit(f"{path} does not hold a value of the right type for each parameter")


def built(value: Any, code: str) -> Any:
    """A value from JSON, with nodes in place of each tree's list and NaN in place of "NaN"."""
    if value is None or not code.endswith(("t", "f")):
        return value
    if code == "f":
        return float(value)
    if code[0] == "?":
        return built(value, code[1:])
    if code[0] == "[":
        return [built(item, code[1:]) for item in value]
    items = [None if item is None else TreeNode(item) for item in value]
    nodes = [node for node in items if node]
    for slot, child in enumerate(items[1:]):
        setattr(nodes[slot // 2], "right" if slot % 2 else "left", child)
    return nodes[0] if nodes else None


def flattened(value: Any, code: str) -> Any:
    """The reverse of `built`."""
    if not code.endswith(("t", "f")):
        return value
    if code == "f":
        return value if math.isfinite(value) else json.dumps(value)
    if code[0] == "?":
        return None if value is None else flattened(value, code[1:])
    if code[0] == "[":
        return [flattened(item, code[1:]) for item in value]
    queue = [value]
    for node in queue:
        if len(queue) > 2 * MAX_NODES:
            sys.exit("the answer is no tree: it has a cycle")
        queue += [node.left, node.right] if node else []
    while queue and queue[-1] is None:
        queue.pop()
    return [node.val if node else None for node in queue]
