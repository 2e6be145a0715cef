"""What a problem's own Python code can import from `kata`."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")

MASK = (1 << 64) - 1


class Random:
    """SplitMix64. A seed gives the same stream in every release, and the same as in Rust."""

    def __init__(self, seed: int) -> None:
        self.state = seed & MASK

    def next_u64(self) -> int:
        self.state = (self.state + 0x9E37_79B9_7F4A_7C15) & MASK
        mixed = self.state
        mixed = (mixed ^ mixed >> 30) * 0xBF58_476D_1CE4_E5B9 & MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D0_49BB_1331_11EB & MASK
        return mixed ^ mixed >> 31

    def below(self, count: int) -> int:
        """A number from 0 to `count` - 1."""
        return self.next_u64() * count >> 64

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        return low + self.below(max(high - low, 0) + 1)

    def chance(self, percent: int) -> bool:
        """True `percent` times in a hundred."""
        return self.below(100) < percent

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


class TreeNode:
    """A solution that declares no class of this name gets this one."""

    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val, self.left, self.right = val, left, right


class ListNode:
    """A solution that declares no class of this name gets this one."""

    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val, self.next = val, next
