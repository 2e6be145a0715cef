"""Writes a traced solution's values in the form that src/trace/datum.rs reads.

It runs none of the solution's code.
"""

from __future__ import annotations

import collections
import contextlib
import math
import types
from collections.abc import Iterator, Mapping
from json.encoder import encode_basestring_ascii as quoted
from typing import Any

MAX_TEXT_BYTES = 4_000
MAX_ITEMS = 500
MAX_NESTING = 6
MAX_VARIABLES = 24

# In the order of the same list in src/trace/recording.rs.
SUCCESS, FAILURE, ZERO, NOTHING, UNKNOWN, RAISED = range(6)

SCALARS = {int, bool, float, str, type(None)}
MAPS = {dict, collections.defaultdict, collections.Counter, collections.OrderedDict}
TAGS: dict[type, str] = {list: "", collections.deque: "", tuple: "tuple"}
TAGS.update({set: "set", frozenset: "set", **dict.fromkeys(MAPS, "map")})
NODES = ("TreeNode", "ListNode")
UNCHANGING = SCALARS | {tuple, frozenset}


class TooLarge(Exception):
    pass


class Words(str):
    """Stands for a result, and is shown without quotes."""


def ending(result: Any) -> int:
    kind = type(result)
    if kind is bool:
        return SUCCESS if result else FAILURE
    if result is None:
        return NOTHING
    if kind is int or kind is float:
        return ZERO if result == 0 else FAILURE if result in (-1, math.inf) else SUCCESS
    if kind in TAGS and kind is not tuple:
        return SUCCESS if result else FAILURE
    return UNKNOWN


def tagged(tag: str, text: str) -> str:
    return f'{{"{tag}":{quoted(text)}}}'


def written_scalar(value: Any) -> str:
    kind = type(value)
    if kind is str and len(value) > MAX_TEXT_BYTES or kind is int and abs(value) >> 8_000:
        raise TooLarge
    if kind is int and not abs(value) >> 63:
        return str(value)
    if kind is int or kind is float:
        return tagged("number", repr(value))
    if kind is str:
        return quoted(value)
    if kind is bool or value is None:
        return "null" if value is None else "true" if value else "false"
    if kind is Words:
        return tagged("words", value)
    fields = vars(value) if kind.__name__ in NODES and kind.__dictoffset__ else {}
    if type(fields.get("val")) is not int:
        return tagged("words", "_")
    if kind.__name__ == "ListNode":
        return tagged("words", f"ListNode({fields['val']})")
    nodes = [value, fields.get("left"), fields.get("right")]
    identities = ",".join("0" if node is None else str(id(node)) for node in nodes)
    return f'{{"node":[{fields["val"]},{identities}]}}'


def written(value: Any, nesting: int) -> str:
    tag = TAGS.get(type(value))
    if tag is None:
        return written_scalar(value)
    if len(value) > MAX_ITEMS or nesting > MAX_NESTING:
        raise TooLarge
    # Rows of numbers are most of what a search holds, and this way is many times quicker.
    if type(value) is list and set(map(type, value)) == {int} and max(map(abs, value)) < 1_000_000:
        return str(value).replace(" ", "")
    items: list[str] = []
    size = 0
    for item in value.items() if tag == "map" else value:
        text = written(list(item) if tag == "map" else item, nesting + 1)
        size += len(text) + 1
        # The size is estimated from the first item, so that a long list is given up early.
        if size * (1 if items else len(value)) > MAX_TEXT_BYTES:
            raise TooLarge
        items.append(text)
    listed = f"[{','.join(items)}]"
    return f'{{"{tag}":{listed}}}' if tag else listed


def bounded(value: Any) -> str:
    with contextlib.suppress(TooLarge):
        return written(value, 0)
    known = [] if type(value) is int else [str(len(value))]
    if type(value) is list:
        with contextlib.suppress(TooLarge):
            known.append(written(value[-1], 1))
    return f'{{"cut":[{",".join(known)}]}}'


def aliases(variables: list[tuple[str, Any]]) -> Iterator[str]:
    """The `same` lines, for each list that holds another variable's list, or one list twice."""
    names = {id(value): name for name, value in variables if name and type(value) in (list, set)}
    for holder, items in variables:
        is_short_list = holder and type(items) is list and 0 < len(items) <= MAX_ITEMS
        if is_short_list and type(items[0]) in (list, set):
            objects = list(map(id, items))
            held = next((known for known in names if known in objects), objects[0])
            count = objects.count(held)
            if held in names or count > 1:
                yield f"\nsame\t{holder}\t{names.get(held, '')}\t{objects.index(held)}\t{count}"


def view(variables: list[tuple[str, Any]]) -> str:
    """Names and values, each after a tab, and then any `same` lines."""
    shown = [f"\t{name}\t{bounded(value)}" for name, value in variables]
    return "".join([*shown, *aliases(variables)])


def is_own(value: Any) -> bool:
    return type(value).__module__ in ("solution", "__main__") and type(value).__dictoffset__ != 0


def is_state(value: Any) -> bool:
    """False only for code. A result may depend even on a value that cannot be shown."""
    code = (types.ModuleType, staticmethod, classmethod, property, types.GetSetDescriptorType)
    return is_own(value) or not (callable(value) or isinstance(value, code))


def with_fields(name: str, value: Any) -> list[tuple[str, Any]]:
    """An object of the solution's own class stands for its fields."""
    if not is_own(value) or type(value).__name__ in NODES:
        return [(name, value)]
    fields = {**vars(type(value)), **object.__getattribute__(value, "__dict__")}
    return [
        (f"{name}.{field}", inner)
        for field, inner in fields.items()
        if is_state(inner) and field.isidentifier() and not field.startswith("__")
    ]


def surroundings(frame: types.FrameType, ready_names: Mapping[str, Any]) -> dict[str, Any]:
    """The captured and global variables of a call, and of the functions that it uses."""
    found: dict[str, Any] = {}
    own = frame.f_locals
    pending = [(frame.f_code, {name: own.get(name) for name in frame.f_code.co_freevars})]
    seen = {frame.f_code}
    for code, captured in pending:
        used = {name: frame.f_globals[name] for name in code.co_names if name in frame.f_globals}
        for name, value in {**used, **captured}.items():
            if type(value) is types.FunctionType and value.__globals__ is frame.f_globals:
                if value.__code__ not in seen:
                    seen.add(value.__code__)
                    pending.append((value.__code__, closure(value)))
            elif is_state(value) and ready_names.get(name, found) is not value:
                found.setdefault(name, value)
    return found


def closure(function: types.FunctionType) -> dict[str, Any]:
    captured = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with contextlib.suppress(ValueError):  # It has no value yet.
            captured[name] = cell.cell_contents
    return captured
