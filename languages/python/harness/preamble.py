"""The names that LeetCode gives a Python solution without an import."""

from __future__ import annotations

import builtins
import importlib
import marshal
import os
from collections.abc import Iterator
from types import CodeType, ModuleType

from kata import ListNode, TreeNode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# All that is in these modules. Later ones win, so `sub` is the one from `operator`.
STAR_IMPORTS = (
    "re io sys random typing operator string math bisect heapq copy functools itertools collections"
)
PLAIN_IMPORTS = STAR_IMPORTS + " os kata"
# These names from `sys` are of no use to a solution. Left undefined, they let a learner who forgot
# to create `path` get a NameError, and not an answer that is full of folders.
LEFT_OUT = ("path", "prefix", "flags", "modules")

# These modules are slow to load, so each is loaded only for a file that uses one of its names.
ON_DEMAND = {
    "array": "",
    "datetime": "date time timedelta timezone tzinfo MINYEAR MAXYEAR UTC",
    "json": "dump dumps load loads JSONDecoder JSONDecodeError JSONEncoder",
    "statistics": "NormalDist StatisticsError correlation covariance fmean geometric_mean "
    "harmonic_mean linear_regression mean median median_grouped median_high median_low mode "
    "multimode pstdev pvariance quantiles stdev variance",
    "sortedcontainers": "SortedDict SortedKeyList SortedList SortedSet",
}
# The one of them that does not come with Python.
LIBRARY = "sortedcontainers"
LIBRARY_NAMES = {LIBRARY, *ON_DEMAND[LIBRARY].split()}

# Importing all the modules takes as long as a check's cases, so `homes` is saved with the harness.
HOMES_FILE = os.path.join(os.path.dirname(__file__), "__pycache__", "homes")
# With one of these, a file can use a name that its code does not show.
LOOKS_UP_NAMES = ("eval", "exec", "__builtins__", "__import__", "importlib")

READY_NAMES: dict[str, Any] = {"TreeNode": TreeNode, "ListNode": ListNode}


def public(module: ModuleType) -> list[str]:
    return getattr(module, "__all__", None) or [name for name in dir(module) if name[0] != "_"]


def homes() -> dict[str, str]:
    """The module that each name comes from. This imports them all."""
    modules = STAR_IMPORTS.split()
    found = {name: module for module in modules for name in public(importlib.import_module(module))}
    found.update({module: module for module in PLAIN_IMPORTS.split()})
    taken = {*vars(builtins), *LEFT_OUT}
    return {name: module for name, module in found.items() if name not in taken}


def save_homes() -> None:
    with open(HOMES_FILE, "wb") as file:
        marshal.dump(homes(), file)


def saved_homes(used: set[str]) -> dict[str, str]:
    """Like `homes`, but only for these names, and without importing anything."""
    with open(HOMES_FILE, "rb") as file:
        saved: dict[str, str] = marshal.loads(file.read())
    return {name: saved[name] for name in used if name in saved}


def names_in(code: CodeType) -> Iterator[str]:
    """The globals, attributes and modules that it names, in its functions too."""
    unseen = [code]
    while unseen:
        code = unseen.pop()
        yield from code.co_names
        unseen.extend(inner for inner in code.co_consts if isinstance(inner, CodeType))


def is_only_attribute(name: str, source: str) -> bool:
    """For example, `text.split()` does not need the `split` of `re`, which is slow to import."""
    return 0 < source.count(name) == source.count(f".{name}")


def add_names(used: set[str], source: str | None = None) -> None:
    """Fills `READY_NAMES` for a file that has the `used` names in it.

    Given the file's `source`, it imports only the modules that the file needs.
    """
    if source is not None and used.isdisjoint(LOOKS_UP_NAMES) and os.path.exists(HOMES_FILE):
        saved = saved_homes(used).items()
        needed = {name: home for name, home in saved if not is_only_attribute(name, source)}
    else:
        needed = homes()
    for name, home in needed.items():
        module = importlib.import_module(home)
        READY_NAMES[name] = module if name == home else getattr(module, name)
    for name, listed in ON_DEMAND.items():
        members = listed.split()
        if not used.isdisjoint([name, *members]):
            try:
                module = READY_NAMES[name] = importlib.import_module(name)
            except ImportError:
                continue  # A file that really needs the module fails when it gets that far.
            READY_NAMES.update({it: vars(module)[it] for it in members if it in vars(module)})
