"""Recognises the exceptions that may be due to what is installed, and not to a solution."""

from __future__ import annotations

import sys

from preamble import LIBRARY, LIBRARY_NAMES


def undefined_name(error: BaseException) -> str | None:
    # NameError has a `name` only from Python 3.10.
    start, _, rest = str(error).partition("'")
    name, _, end = rest.partition("'")
    is_undefined = start == "name " and end.startswith(" is not defined")
    return name if isinstance(error, NameError) and is_undefined else None


def missing_module(error: BaseException) -> str | None:
    """The package that is not installed, if that is what `error` comes to."""
    if undefined_name(error) in LIBRARY_NAMES and LIBRARY not in sys.modules:
        return LIBRARY
    if not isinstance(error, ModuleNotFoundError) or not error.name:
        return None
    # `import collections.deque` is a mistake: the package is there, and has no such module. A
    # namespace such as `google` has no file, and its parts are installed one by one.
    package = error.name.rpartition(".")[0]
    return None if getattr(sys.modules.get(package), "__file__", None) else error.name


def is_broken_installation(error: BaseException) -> bool:
    """A compiled module was found, but a library that it needs could not be opened."""
    is_compiled = isinstance(error, ImportError) and (error.path or "").endswith(".so")
    return is_compiled and "cannot open shared object file" in str(error)
