"""Converts between the judge's bytes (see src/value/wire.rs) and Python's values."""

from __future__ import annotations

import operator
import reprlib
import struct
from collections.abc import Callable, Iterable, Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # Makes a node with this value, of the class with this name.
    NodeMaker = Callable[[str, int], Any]

FORMATS = {"i": "<i", "l": "<q", "f": "<d", "b": "<?", "c": "<I"}
NAMES = {
    "i": "an int",
    "l": "an int",
    "f": "a float",
    "b": "a bool",
    "c": "one character",
    "s": "a string",
}


class WrongType(Exception):
    pass


class Reader:
    def __init__(self, data: bytes, new_node: NodeMaker) -> None:
        self.data = data
        self.new_node = new_node
        self.position = 0

    def unpack(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from(layout, self.data, self.position)
        self.position += struct.calcsize(layout)
        return values

    def read(self, code: str) -> Any:
        if code in FORMATS:
            (scalar,) = self.unpack(FORMATS[code])
            return chr(scalar) if code == "c" else scalar
        if code[0] == "?":
            return self.read(code[1:]) if self.read("b") else None
        if code == "n":
            return self.linked(self.read("[i"))
        length = self.read("i")
        if code == "s":
            return self.unpack(f"{length}s")[0].decode()
        if code == "t":
            return self.read_tree(length)
        if code == "[i":
            return list(self.unpack(f"<{length}i"))
        return [self.read(code[1:]) for _ in range(length)]

    def read_tree(self, length: int) -> Any:
        numbers = self.unpack(f"<{3 * length}i")
        # A missing child has the position -1, which is that of the None.
        nodes: list[Any] = [*(self.new_node("TreeNode", it) for it in numbers[::3]), None]
        for position in range(length):
            nodes[position].val = numbers[3 * position]
            nodes[position].left = nodes[numbers[3 * position + 1]]
            nodes[position].right = nodes[numbers[3 * position + 2]]
        return nodes[0]

    def linked(self, values: list[int]) -> Any:
        head = None
        for value in reversed(values):
            node = self.new_node("ListNode", value)
            node.val, node.next = value, head
            head = node
        return head


def read_all(data: bytes, codes: list[str], new_node: NodeMaker) -> list[Any]:
    reader = Reader(data, new_node)
    return [reader.read(code) for code in codes]


def write(answer: object, code: str) -> bytes:
    data = bytearray()
    append(answer, code, data, "is")
    return bytes(data)


def append(value: Any, code: str, data: bytearray, verb: str) -> None:
    if code[0] == "?":
        # A checker's empty string means that the answer is right.
        is_present = value is not None and not (code[1] == "(" and value == "")
        data.append(is_present)
        if is_present:
            append(value, code[1:], data, verb)
    elif code[0] == "(":
        append_tuple(value, field_codes(code), data, verb)
    elif code == "t":
        append_tree(value, data, verb)
    elif code == "n":
        append_list(linked_values(value, verb), "i", data)
    elif code[0] == "[" and is_list(value):
        append_list(value, code[1:], data)
    elif code == "s" and isinstance(value, str):
        text = value.encode(errors="replace")
        data += struct.pack("<i", len(text)) + text
    elif code == "c" and isinstance(value, str) and len(value) == 1:
        data += value.encode("utf-32-le", errors="replace")
    elif code == "b" and isinstance(value, bool):
        data.append(value)
    elif code in ("i", "l") and hasattr(value, "__index__") and not isinstance(value, bool):
        bits = 32 if code == "i" else 64
        if not -(1 << bits - 1) <= operator.index(value) < 1 << bits - 1:
            raise WrongType(f"the answer {verb} a number that does not fit {bits} bits")
        data += struct.pack(FORMATS[code], value)
    elif code == "f" and hasattr(value, "__float__") and not isinstance(value, (bool, complex)):
        try:
            data += struct.pack("<d", float(value))
        except OverflowError:
            raise WrongType(f"the answer {verb} a number that does not fit a float") from None
        except TypeError:  # As with an array of numpy's.
            raise wrong_type(value, verb, "a float") from None
    else:
        raise wrong_type(value, verb, NAMES.get(code, "a list"))


def wrong_type(value: object, verb: str, wanted: str) -> WrongType:
    found = "None" if value is None else f"{reprlib.repr(value)} ({type(value).__name__})"
    return WrongType(f"the answer {verb} {found} where {wanted} is expected")


def field_codes(code: str) -> list[str]:
    """The codes inside a tuple's parentheses."""
    codes, start, depth = [], 1, 0
    for end, letter in enumerate(code[1:-1], start=2):
        depth += (letter == "(") - (letter == ")")
        if depth == 0 and letter not in "[?":
            codes.append(code[start:end])
            start = end
    return codes


def append_tuple(value: object, codes: list[str], data: bytearray, verb: str) -> None:
    is_sentence = codes[0] == "s" and codes[-1].startswith("[(")
    if is_sentence and isinstance(value, str):
        value = (value, [])  # It marks no cells.
    if not isinstance(value, (tuple, list)) or len(value) != len(codes):
        raise wrong_type(value, verb, "a string" if is_sentence else f"a tuple of {len(codes)}")
    for field, code in zip(value, codes):
        append(field, code, data, "holds")


def append_tree(root: Any, data: bytearray, verb: str) -> None:
    nodes = [] if root is None else [root]
    positions = {id(root): 0, id(None): -1}
    numbers = bytearray()
    for node in nodes:
        if not (hasattr(node, "val") and hasattr(node, "left") and hasattr(node, "right")):
            raise wrong_type(node, verb if node is root else "holds", "a TreeNode")
        append(node.val, "i", numbers, "holds")
        for child in (node.left, node.right):
            if id(child) not in positions:
                positions[id(child)] = len(nodes)
                nodes.append(child)
            numbers += struct.pack("<i", positions[id(child)])
    data += struct.pack("<i", len(nodes)) + numbers


def linked_values(head: Any, verb: str) -> list[Any]:
    values: list[Any] = []
    numbers: dict[int, int] = {}
    node = head
    while node is not None:
        if not (hasattr(node, "val") and hasattr(node, "next")):
            raise wrong_type(node, verb if node is head else "holds", "a ListNode")
        if id(node) in numbers:
            raise WrongType(
                f"the answer has a cycle: node {len(values)} of the list "
                f"leads back to node {numbers[id(node)]}"
            )
        values.append(node.val)
        numbers[id(node)] = len(values)
        node = node.next
    return values


def is_list(value: object) -> bool:
    if isinstance(value, list):
        return True
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping))


def append_list(value: Iterable[Any], item_code: str, data: bytearray) -> None:
    items = in_order(value) if isinstance(value, (set, frozenset)) else list(value)
    data += struct.pack("<i", len(items))
    ints = items if item_code == "i" else None
    if item_code == "[i" and set(map(type, items)) <= {list}:
        ints = [number for row in items for number in (len(row), *row)]
    if ints is not None and set(map(type, ints)) <= {int}:
        try:
            data += struct.pack(f"<{len(ints)}i", *ints)
            return
        except struct.error:
            pass  # One of them is too large, which the slow way reports.
    for item in items:
        append(item, item_code, data, "holds")


def in_order(items: Iterable[Any]) -> list[Any]:
    """A set has no order of its own, so it is given the one that people expect."""
    try:
        return sorted(items)
    except TypeError:
        return list(items)
