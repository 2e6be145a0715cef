"""The learner's file: finding its function and calling it."""

from __future__ import annotations

import builtins
import importlib
import sys
import time
import types
from collections.abc import Callable

import kata
import python2
import wire
from errors import is_broken_installation, missing_module
from preamble import READY_NAMES, names_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from top_level import TopLevel

MAX_FRAMES = 50
# Within a batch, a file is run afresh for each call, unless that takes longer than this or the
# judge asks for its globals to be kept.
CHEAP_LOAD_SECONDS = 0.002
OWN_MODULES = "learner wire python2 tracer probe program preamble errors top_level"

# The value of the IN_PLACE argument for a whole program.
WHOLE_PROGRAM = -2


class CompileError(Exception):
    """The file cannot be called at all. The arguments are the fields of the reply."""


class OutOfSteps(BaseException):
    """The call has run as many lines as the judge allowed it."""


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def own_functions(namespace: Any) -> dict[str, Any]:
    return {
        name: value
        for name, value in vars(namespace).items()
        if (callable(value) or isinstance(value, (staticmethod, classmethod)))
        and READY_NAMES.get(name) is not value
        and not isinstance(value, type)
    }


class Solution:
    def __init__(
        self, file_name: str, source: str, signature: list[str], passes_over_demos: bool = False
    ) -> None:
        self.file_name = file_name
        self.name, in_place, self.answer, *self.params = signature
        self.in_place = int(in_place)
        if self.in_place == WHOLE_PROGRAM:
            # It imports threading, which a function need not wait for.
            from program import as_main

            self.as_main = as_main
        self.passes_over_demos = passes_over_demos and self.in_place != WHOLE_PROGRAM
        if passes_over_demos:
            # It imports ast, which is slow to load.
            from top_level import TopLevel

            self.new_top_level = TopLevel
            # Later on, a student's own files could stand in for its parts.
            importlib.import_module("inspect")
        self.is_loading = False
        self.keeps_globals = False
        self.recursion_limit = 1000
        self.run: Callable[[Any, list[Any]], Any] = lambda function, arguments: function(*arguments)
        self.source = source
        self.module: types.ModuleType | None = None
        self.code: types.CodeType | CompileError
        # If there is one, it is run in place of the code.
        self.top_level: TopLevel | None = None
        try:
            if self.passes_over_demos:
                self.top_level = self.new_top_level(source, self.file_name, self.is_its_name)
            self.code = compile(source, self.file_name, "exec", dont_inherit=True)
        except SyntaxError as error:
            self.code = self.syntax_error(error)
        except (ValueError, RecursionError, MemoryError) as error:
            self.code = CompileError("syntax", 0, 0, str(error) or "the code nests too deeply")

    def syntax_error(self, error: SyntaxError) -> CompileError:
        message = python2.explained(error.msg, self.source, error.lineno or 0)
        return CompileError("syntax", error.lineno or 0, error.offset or 0, message)

    def to_report(self, cause: BaseException) -> BaseException:
        if isinstance(cause, SyntaxError) and cause.filename == self.file_name:
            return self.syntax_error(cause)
        return cause

    def used_names(self) -> set[str]:
        parts = [it.code for it in self.top_level.statements] if self.top_level else [self.code]
        return {name for it in parts if isinstance(it, types.CodeType) for name in names_in(it)}

    def load(self) -> types.ModuleType:
        if self.module:
            return self.module
        module = sys.modules["solution"] = types.ModuleType("solution")
        module.__file__ = self.file_name
        sys.setrecursionlimit(self.recursion_limit)
        start = time.perf_counter()
        self.is_loading = True
        if self.top_level:
            self.top_level.run(vars(module))
            for name, cause in self.top_level.causes.items():
                may_be_it = plain(name.lstrip(".")) in (plain(self.name), "solution", "*")
                if may_be_it and not self.is_defined(module):
                    raise self.to_report(cause)
        elif isinstance(self.code, CompileError):
            raise self.code
        else:
            exec(self.code, vars(module))
        self.is_loading = False
        if self.keeps_globals or time.perf_counter() - start > CHEAP_LOAD_SECONDS:
            self.module = module
        return module

    def is_its_name(self, name: str) -> bool:
        """A method's name may have a dot in front."""
        return plain(name.lstrip(".")) == plain(self.name)

    def is_defined(self, module: types.ModuleType) -> bool:
        owners = [module, *filter(is_own_class, vars(module).values())]
        return any(plain(name) == plain(self.name) for it in owners for name in own_functions(it))

    def function(self, module: types.ModuleType) -> Callable[..., Any]:
        classes = [value for value in vars(module).values() if is_own_class(value)]
        classes.sort(key=lambda owner: owner.__name__ != "Solution")
        names = []
        for owner in [*classes[:1], module, *classes[1:]]:
            for name in own_functions(owner):
                if plain(name) == plain(self.name):
                    function: Callable[..., Any] = getattr(
                        owner() if isinstance(owner, type) else owner, name
                    )
                    return function
                names.append(name)
        raise CompileError("missing", *names)

    def check_fit(self, function: Callable[..., Any]) -> None:
        import inspect  # It is slow to load, and only a file that has failed needs it.

        signature = inspect.signature(function)
        try:
            signature.bind(*self.params)
        except TypeError:
            line = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_firstlineno", 0)
            raise CompileError("signature", line, len(signature.parameters)) from None

    def run_program(self, joined: str) -> None:
        """`joined` holds each argument with a NUL after it. This exits or raises."""
        code = self.code
        if isinstance(code, CompileError):
            raise code
        sys.setrecursionlimit(self.recursion_limit)
        with self.as_main(self.file_name, joined.split("\0")[:-1]) as module:
            self.run(exec, [code, vars(module)])

    def call(self, encoded: bytes) -> bytes:
        if self.in_place == WHOLE_PROGRAM:
            self.run_program(encoded[4:].decode())
        module = self.load()
        function = self.function(module)
        arguments = wire.read_all(encoded, self.params, node_maker(module))
        try:
            result = self.run(function, arguments)
        except TypeError as error:
            if not self.frames(error):
                self.check_fit(function)
            raise
        return wire.write(result if self.in_place < 0 else arguments[self.in_place], self.answer)

    def call_or_raise_cause(self, encoded: bytes) -> bytes:
        """Blames a failed top-level statement, if the call needs a name from it."""
        try:
            return self.call(encoded)
        except NameError as error:
            cause = self.top_level and self.top_level.cause_of(error)
            if not cause:
                raise
            self.is_loading = True
            raise self.to_report(cause) from None

    def reply(self, encoded: bytes) -> tuple[bytes, bytes]:
        try:
            return b"A", self.call_or_raise_cause(encoded)
        except CompileError as error:
            return b"R", fields(*error.args)
        except wire.WrongType as wrong:
            return b"W", fields(wrong)
        except OutOfSteps:
            return b"T", b""
        except RecursionError as error:
            return b"O", fields("", *self.frames(error))
        except MemoryError:
            return b"M", b""
        except SystemExit as exit_call:
            code = exit_call.code or 0
            if self.is_loading:
                return b"U", fields(f"it calls exit({code!r})", *self.frames(exit_call))
            return b"X", fields(code if isinstance(code, int) else 1)
        except BaseException as error:
            message = f"{type(error).__name__}: {error}".rstrip(": ")
            if is_broken_installation(error):
                return b"H", fields(message)
            stack = self.frames(error)
            if module := missing_module(error):
                return b"N", fields(module, *stack)
            line = int(stack[0].split()[0]) if stack else 0
            return b"U" if self.is_loading else b"C", fields(
                python2.explained(message, self.source, line), *stack
            )

    def frames(self, error: BaseException) -> list[str]:
        """The stack frames in the solution's file, innermost first."""
        found = []
        trace = error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == self.file_name:
                found.append(trace)
            trace = trace.tb_next
        innermost = found[: -MAX_FRAMES - 1 : -1]
        return [f"{trace.tb_lineno} {trace.tb_frame.f_code.co_name}" for trace in innermost]


def node_maker(module: types.ModuleType) -> wire.NodeMaker:
    """The file's own class, if it has one, may add methods or fields to a node."""

    def make(name: str, value: int) -> Any:
        node_class = vars(module).get(name) or vars(kata)[name]
        try:
            return node_class(value)
        except TypeError:  # Its constructor takes other arguments.
            return object.__new__(node_class)

    return make


def is_own_class(value: object) -> bool:
    return isinstance(value, type) and value.__module__ == "solution"


def fields(*values: object) -> bytes:
    return "\0".join(str(value).replace("\0", " ") for value in values).encode(errors="replace")


def make_way(script: str, own_files: str | None = None) -> None:
    """Hides the judge's arguments and modules, and adds the names that need no import."""
    sys.argv = [script]
    sys.path[:1] = [own_files] if own_files else []
    for own_module in OWN_MODULES.split():
        sys.modules.pop(own_module, None)
    # A forked child copies each page of memory in which it touches an object, and it touches none
    # of these names if they are builtins.
    vars(builtins).update(READY_NAMES)
