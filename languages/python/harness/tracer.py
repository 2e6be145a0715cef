"""Counts and records a solution's calls, through the interpreter's own hook.

The lines that it sends, and the reasons for its limits, are in src/trace/read.rs.
"""

from __future__ import annotations

import ast
import builtins
import dis
import inspect
import os
import struct
import sys
from collections.abc import Callable, Iterator, Mapping
from types import CodeType, FrameType
from typing import Any

import probe

FIRST_CALLS = 5_000
SHALLOW_DEPTH = 6
CALLS_AT_SHALLOW_DEPTH = 100
CALLS_AT_ANY_DEPTH = 8
MAX_DEPTH = 1_000
BYTES_FOR_FIRST_CALLS = 10 << 20
BYTES_FOR_SHARES = 12 << 20
MAX_BYTES = 16 << 20
ROUNDS_WORTH_TELLING = 1024
MAX_BRANCHES = 20_000

REPLIES = 5
# A write of this size to a pipe is atomic, so the timer's message cannot land in the middle of it.
FRAME_BYTES = 500


def send(line: str) -> None:
    data = line.encode(errors="replace") + b"\n"
    for start in range(0, len(data), FRAME_BYTES):
        part = data[start : start + FRAME_BYTES]
        os.write(REPLIES, b"V" + struct.pack("<I", len(part)) + part)


def calls_itself(definition: ast.FunctionDef) -> bool:
    for node in ast.walk(definition):
        if isinstance(node, ast.Call):
            callee = node.func
            if isinstance(callee, ast.Name) and callee.id == definition.name:
                return True
            if isinstance(callee, ast.Attribute) and callee.attr == definition.name:
                owner = callee.value
                if isinstance(owner, ast.Name) and owner.id in ("self", "cls", "Solution"):
                    return True
    return False


class Rounds:
    """One run of one `while` loop. It is made and called by the code that `LoopCounter` adds."""

    told: dict[int, int] = {}

    def __init__(self, line: int) -> None:
        self.line = line
        self.rounds = 0

    def __call__(self) -> None:
        self.rounds = rounds = self.rounds + 1
        if rounds % ROUNDS_WORTH_TELLING == 0 and 8 * rounds >= 9 * self.told.get(self.line, 0):
            self.told[self.line] = rounds
            send(f"loop\t{self.line}\t{rounds}")


class LoopCounter(ast.NodeTransformer):
    def visit_While(self, loop: ast.While) -> list[ast.stmt]:
        self.generic_visit(loop)
        name = f"kata_rounds_{loop.lineno}"
        start, count = ast.parse(f"{name} = KataRounds({loop.lineno}); {name}()").body
        for node in [*ast.walk(start), *ast.walk(count)]:
            ast.copy_location(node, loop.test)
        loop.body.insert(0, count)
        return [start, loop]


class Branches:
    """Reports each condition and loop iteration. The code that `BranchReporter` adds calls it."""

    def __init__(self, settings: list[str]) -> None:
        self.settings = settings
        self.count = 0

    def test(self, line: int, value: bool) -> bool:
        self.count += 1
        if self.count > MAX_BRANCHES:
            return value
        outcome = value != (f"flip={self.count}" in self.settings)
        send(f"test\t{line}\t{int(outcome)}")
        return outcome

    def round(self, line: int) -> None:
        self.count += 1
        if self.count <= MAX_BRANCHES:
            send(f"round\t{line}")


def parsed_at(code: str, place: ast.AST) -> Any:
    statement = ast.parse(code).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


class BranchReporter(ast.NodeTransformer):
    def visit_If(self, branch: ast.If) -> ast.If:
        self.generic_visit(branch)
        call = parsed_at(f"KataBranches.test({branch.lineno}, not not 0)", branch.test).value
        call.args[1].operand.operand = branch.test
        branch.test = call
        return branch

    def visit_For(self, loop: ast.For) -> ast.For:
        self.generic_visit(loop)
        loop.body.insert(0, parsed_at(f"KataBranches.round({loop.lineno})", loop.iter))
        return loop

    def visit_While(self, loop: ast.While) -> ast.While:
        self.generic_visit(loop)
        loop.body.insert(0, parsed_at(f"KataBranches.round({loop.lineno})", loop.test))
        return loop


def with_counted_loops(source: str, file_name: str) -> CodeType:
    vars(builtins)["KataRounds"] = Rounds
    tree = LoopCounter().visit(ast.parse(source))
    settings = os.environ["KATA_TRACE"].split()
    if "branches" in settings:
        vars(builtins)["KataBranches"] = Branches(settings)
        tree = BranchReporter().visit(tree)
    code: CodeType = compile(tree, file_name, "exec", dont_inherit=True)
    return code


def calling_line(frame: FrameType) -> int:
    """A decorator from the library may stand between a call and its caller."""
    caller = frame.f_back
    while caller and caller.f_code.co_filename != frame.f_code.co_filename:
        caller = caller.f_back
    return caller.f_lineno if caller else 0


class Function:
    def __init__(self, code: CodeType, definition: ast.FunctionDef, drawn: list[str]) -> None:
        self.key = f"{definition.name}:{definition.lineno}:{definition.end_lineno}"
        # A method may call a nested function of its own name.
        is_shadowed = definition.name in code.co_varnames + code.co_cellvars
        self.is_drawn = self.key in drawn or calls_itself(definition) and not is_shadowed
        self.calls = 0
        self.next_report = 0
        self.is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        self.parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        steps = dis.get_instructions(code)
        self.returns = {step.offset for step in steps if step.opname.startswith("RETURN_")}
        # For each line of a `return`, the line on which that starts.
        self.return_lines = {
            line: node.lineno
            for node in ast.walk(definition)
            if isinstance(node, ast.Return)
            for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
        }


def nested_code(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from nested_code(constant)


class Tracer:
    def __init__(self, source: str, code: CodeType, ready_names: Mapping[str, Any]) -> None:
        definitions = {
            (node.name, (node.decorator_list[0] if node.decorator_list else node).lineno): node
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.FunctionDef)
        }
        drawn = os.environ["KATA_TRACE"].split()
        self.deepest_recorded = 0 if "counts-only" in drawn else MAX_DEPTH - 1
        # By identity, since hashing a code object is slow.
        self.functions = {
            id(inner): Function(inner, definitions[inner.co_name, inner.co_firstlineno], drawn)
            for inner in nested_code(code)
            if (inner.co_name, inner.co_firstlineno) in definitions
        }
        self.ready_names = ready_names
        self.running_helpers: list[Function] = []
        # Each drawn call in progress, with its arguments if it is recorded.
        self.stack: list[tuple[FrameType, Function, dict[str, Any] | None]] = []
        self.yielded: set[int] = set()
        # The hooks run twice for each call, so they avoid even making a bound method.
        self.drawn_hook = self.on_drawn_event
        self.drawn_calls = 0
        self.by_depth = [0] * (MAX_DEPTH + 1)
        # The depths at which no more calls will be recorded.
        self.full_depths: set[int] = set()
        self.greatest_depth = 0
        # The number of the latest call at each depth, and copies of that for the `paths` line.
        self.latest = [0] * (MAX_DEPTH + 1)
        self.first_success: list[int] = []
        self.deepest: list[int] = []
        self.kept = {int(word[5:]) for word in drawn if word.startswith("keep=")}
        self.leaves = [0] * (probe.RAISED + 1)
        self.at_leaf = False
        self.bytes = 0

    def run(self, function: Callable[..., Any], arguments: list[Any]) -> Any:
        sys.settrace(self.on_call)
        try:
            result = function(*arguments)
            # A generator does its work as it is read.
            return list(result) if isinstance(result, Iterator) else result
        finally:
            sys.settrace(None)
            self.report()

    def on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        function = self.functions.get(id(frame.f_code))
        if function is None:
            return None
        # A generator is "called" each time that it resumes.
        if function.is_generator and frame.f_trace:
            return frame.f_trace if function.is_drawn else self.enter_helper(function)
        frame.f_trace_lines = False
        function.calls += 1
        if function.calls > function.next_report:
            self.report()
        if not function.is_drawn:
            return self.enter_helper(function)
        self.at_leaf = True
        self.drawn_calls += 1
        depth = len(self.stack) + 1
        if depth in self.full_depths and self.drawn_calls not in self.kept:
            self.by_depth[depth] += 1
            self.latest[depth] = self.drawn_calls
            self.stack.append((frame, function, None))
        else:
            self.stack.append((frame, function, self.record_entry(frame, function, depth)))
        return self.drawn_hook

    def enter_helper(self, function: Function) -> Any:
        helpers = self.running_helpers
        if function in helpers:
            send("\t".join(["cycle", *(h.key for h in helpers[helpers.index(function) :])]))
            os._exit(0)
        helpers.append(function)
        return self.on_helper_event

    def on_helper_event(self, _frame: FrameType, event: str, _argument: Any) -> None:
        if event == "return":
            self.running_helpers.pop()

    def on_drawn_event(self, frame: FrameType, event: str, result: Any) -> None:
        if event != "return":
            return
        if not self.stack:
            return
        top, function, arguments = self.stack.pop()
        if top is not frame or function.is_generator:
            self.stack.append((top, function, arguments))
            self.on_unusual_return(frame, result)
            return
        if not self.at_leaf and arguments is None:
            return
        if result is not None:
            ending = probe.ending(result)
        else:
            ending = probe.NOTHING if frame.f_lasti in function.returns else probe.RAISED
        if arguments is None:
            self.count_leaf(ending)
        else:
            self.leave(frame, arguments, ending, result)

    def on_unusual_return(self, frame: FrameType, result: Any) -> None:
        """A generator's call lasts until it is used up, or until its caller returns."""
        function = self.functions[id(frame.f_code)]
        returned = frame.f_lasti in function.returns
        if function.is_generator and not returned:
            self.yielded.add(id(frame))
            return
        if all(other is not frame for other, _, _ in reversed(self.stack)):
            return
        while True:
            top, function, arguments = self.stack.pop()
            if function.is_generator:
                has_yielded = id(top) in self.yielded
                self.yielded.discard(id(top))
                if has_yielded:
                    self.leave(top, arguments, probe.SUCCESS, probe.Words("yielded"))
                else:
                    self.leave(top, arguments, probe.FAILURE, probe.Words("nothing"))
            else:
                self.leave(
                    top, arguments, probe.ending(result) if returned else probe.RAISED, result
                )
            if top is frame:
                return

    def record_entry(self, frame: FrameType, function: Function, depth: int) -> Any:
        """Counts the call. Gives its arguments, or None if there is no room to record it."""
        self.by_depth[min(depth, MAX_DEPTH)] += 1
        self.latest[min(depth, MAX_DEPTH)] = self.drawn_calls
        if depth > self.greatest_depth:
            self.greatest_depth = depth
            if depth < MAX_DEPTH:
                self.deepest = self.latest[1 : depth + 1]
        share = CALLS_AT_SHALLOW_DEPTH if depth <= SHALLOW_DEPTH else CALLS_AT_ANY_DEPTH
        is_early = self.drawn_calls <= FIRST_CALLS and self.bytes < BYTES_FOR_FIRST_CALLS
        has_share = self.by_depth[min(depth, MAX_DEPTH)] <= share and self.bytes < BYTES_FOR_SHARES
        is_wanted = has_share or self.drawn_calls in self.kept
        if depth > self.deepest_recorded or not (is_early or is_wanted and self.bytes < MAX_BYTES):
            if depth < MAX_DEPTH:
                self.full_depths.add(depth)
            return None
        own = frame.f_locals
        arguments = {name: own.get(name) for name in function.parameters}
        view = self.view(self.variables(frame, arguments))
        send(f"in\t{function.key}\t{depth}\t{self.drawn_calls}\t{calling_line(frame)}{view}")
        return arguments

    def count_leaf(self, ending: int) -> None:
        self.leaves[ending] += 1
        self.at_leaf = False
        if ending == probe.SUCCESS and not self.first_success:
            self.first_success = self.latest[1 : self.greatest_depth + 1]

    def leave(self, frame: FrameType, arguments: Any, ending: int, result: Any) -> None:
        if self.at_leaf:
            self.count_leaf(ending)
        if arguments is not None:
            view = ""
            if ending != probe.RAISED and self.bytes < MAX_BYTES:
                changing = {n: v for n, v in arguments.items() if type(v) not in probe.UNCHANGING}
                view = self.view([("", result), *self.variables(frame, changing)])
            line = self.functions[id(frame.f_code)].return_lines.get(frame.f_lineno, 0)
            send(f"out\t{len(self.stack) + 1}\t{self.drawn_calls}\t{ending}\t{line}{view}")

    def variables(self, frame: FrameType, arguments: dict[str, Any]) -> list[tuple[str, Any]]:
        """A name starts with `&` if the caller, or any other call, sees changes to it."""
        callers = (self.stack[-1][2] or {}).values() if self.stack else ()
        named = {}
        for name, value in arguments.items():
            is_shared = type(value) not in probe.UNCHANGING and any(value is v for v in callers)
            named["&" + name if is_shared or name == "self" else name] = value
        for name, value in probe.surroundings(frame, self.ready_names).items():
            if name not in frame.f_code.co_varnames:
                named["&" + name] = value
        fields = [pair for name, value in named.items() for pair in probe.with_fields(name, value)]
        return fields[: probe.MAX_VARIABLES]

    def view(self, variables: list[tuple[str, Any]]) -> str:
        text = probe.view(variables)
        self.bytes += len(text)
        return text

    def report(self) -> None:
        called = [function for function in self.functions.values() if function.calls]
        for function in called:
            function.next_report = function.calls + function.calls // 16
        leaves = " ".join(map(str, self.leaves))
        by_depth = " ".join(map(str, self.by_depth[1 : self.greatest_depth + 1]))
        calls = "".join(f"\t{function.key}\t{function.calls}" for function in called)
        send(f"counts\t{self.greatest_depth}\t{leaves}\t{by_depth}{calls}")
        paths = [self.first_success, self.deepest, self.latest[1 : self.greatest_depth + 1]]
        send("\t".join(["paths", *(" ".join(map(str, path)) for path in paths)]))
