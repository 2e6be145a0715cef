"""Calls a Python solution for the judge: harness.py HOST SOURCE NAME IN_PLACE ANSWER PARAM...

The host library forks for each request, and only the forked child runs the solution's code.
SOURCE is `-` if the judge will name the file later.

The harness does not import `typing` or `re` as it starts, since that would add a third to a check.
"""

from __future__ import annotations

import builtins
import ctypes
import gc
import os
import site
import struct
import sys
from collections.abc import Callable, Iterator
from types import CodeType, FrameType

from learner import WHOLE_PROGRAM, OutOfSteps, Solution, make_way
from preamble import LIBRARY_NAMES, READY_NAMES, add_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Send = Callable[[bytes, bytes, int], None]

SOLUTION_FILE = "kata_solution.py"
REQUESTS = 3
# An edited copy may recurse one level for every 40 steps that it is allowed, and at least
# 250 levels.
STEPS_PER_LEVEL = 40
LEAST_DEPTH = 250

Reply = ctypes.CFUNCTYPE(None, ctypes.c_char, ctypes.c_char_p, ctypes.c_size_t)
Call = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_size_t, Reply)


def read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


def await_source() -> str:
    add_names(set())
    size = os.read(REQUESTS, 4)
    if not size:  # The judge has no use for this worker.
        sys.exit()
    return os.fsdecode(os.read(REQUESTS, int.from_bytes(size, "little")))


def may_need_packages(source: str) -> bool:
    """False if all that it imports is loaded already."""
    if "import" not in source:
        return False
    import re

    plain = r"^[ \t]*(?:from ([\w.]+) import [\w*, ]+|import ([\w.]+)(?: as \w+)?)[ \t]*$"
    modules = ["".join(names) for names in re.findall(plain, source, re.MULTILINE)]
    return len(modules) != source.count("import") or not set(modules) <= set(sys.modules)


def metered(steps: int, reply: Send) -> Callable[[Any, list[Any]], Any]:
    """A way to call a function that stops it once it has run so many lines."""
    is_program = SOLUTION.in_place == WHOLE_PROGRAM

    def step(frame: FrameType, event: str, _argument: Any) -> Any:
        nonlocal steps
        if event == "call" and frame.f_code.co_filename != SOLUTION_FILE:
            return None
        steps -= 1
        if steps < 0:
            # An exception would end only the thread that a program may be running on.
            if is_program:
                reply(b"T", b"", 0)
                os._exit(1)
            raise OutOfSteps
        return step

    def use_up_steps() -> None:
        nonlocal steps
        steps = 0

    def run(function: Callable[..., Any], arguments: list[Any]) -> Any:
        # The `stall` of edits.toml calls this.
        vars(builtins)["kata_use_up_steps"] = use_up_steps
        if is_program:
            sys.modules["threading"].settrace(step)
        sys.settrace(step)
        try:
            result = function(*arguments)
            # A generator does its work as it is read.
            return list(result) if isinstance(result, Iterator) else result
        finally:
            sys.settrace(None)

    return run


def refuse_breakpoint(*_arguments: object, **_options: object) -> None:
    raise RuntimeError("breakpoint() needs a terminal, and a check has none")


def display(*_values: object, **_options: object) -> None:
    """Every notebook has this function, and a solution may call it to show its progress."""


def serve(address: int, length: int, reply: Send) -> bool:
    request = ctypes.string_at(address, length)
    variant, steps, keeps_globals = struct.unpack_from("<III", request)
    solution = VARIANTS[variant - 1] if variant else SOLUTION
    solution.run = metered(steps, reply) if steps else UNMETERED
    solution.recursion_limit = max(1000, STACK_KIB.value)
    # Endless recursion often copies a growing list at each level, so it is stopped early.
    is_depth_limited = bool(variant and steps)
    if is_depth_limited:
        depth = max(LEAST_DEPTH, steps // STEPS_PER_LEVEL)
        solution.recursion_limit = min(solution.recursion_limit, depth)
    solution.keeps_globals = bool(keeps_globals)
    tag, payload = solution.reply(request[12:])
    if tag == b"O" and is_depth_limited:
        tag, payload = b"T", b""
    reply(tag, payload, len(payload))
    return tag == b"A" or variant != 0


HOST = ctypes.CDLL(sys.argv[1])
STACK_KIB = ctypes.c_uint32.in_dll(HOST, "kata_stack_kib")
IS_STANDBY = sys.argv[2] == "-"
SOURCE = await_source() if IS_STANDBY else sys.argv[2]
FOLDER = os.path.dirname(SOURCE)
IS_GRADED = os.path.exists(os.path.join(FOLDER, "graded"))
SOLUTION = Solution(SOLUTION_FILE, read(SOURCE), sys.argv[3:], IS_GRADED)
USED_NAMES = SOLUTION.used_names()
# Edited copies of the file, which a request may choose among. They are compiled here, since a
# forked child would have to compile them again for each request.
VARIANTS_FILE = SOURCE + ".variants"
VARIANTS = [
    Solution(SOLUTION_FILE, variant, sys.argv[3:], IS_GRADED)
    for variant in (read(VARIANTS_FILE).split("\0") if os.path.exists(VARIANTS_FILE) else [])
]
# A module that is not loaded now is loaded again for each case that needs it.
if ("import" in SOLUTION.source or IS_GRADED) and not IS_STANDBY:
    add_names(set())
# The interpreter was started without `site`, which may take longer than all the cases.
if may_need_packages(SOLUTION.source) or USED_NAMES & LIBRARY_NAMES:
    site.main()
else:
    site.setquit()
    site.sethelper()
    site.setcopyright()
add_names(USED_NAMES, SOLUTION.source)
if os.path.exists(os.path.join(FOLDER, "from-notebook")):
    vars(builtins)["display"] = display
if "KATA_TRACE" in os.environ and isinstance(SOLUTION.code, CodeType):
    from tracer import Tracer, with_counted_loops

    SOLUTION.code = with_counted_loops(SOLUTION.source, SOLUTION_FILE)
    SOLUTION.top_level = None
    SOLUTION.run = Tracer(SOLUTION.source, SOLUTION.code, READY_NAMES).run
UNMETERED = SOLUTION.run
sys.breakpointhook = refuse_breakpoint
make_way(SOLUTION_FILE, FOLDER if IS_GRADED else None)
# If the collector skips the older objects, a forked child need not copy their pages.
gc.freeze()
HOST.kata_serve(Call(serve))
