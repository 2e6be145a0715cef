import sys


def main() -> None:
    _, _, k, *board = sys.stdin.read().split()
    free = [(r, c) for r, row in enumerate(board) for c, ch in enumerate(row) if ch == "."]
    kings: list[tuple[int, int]] = []

    def count(first: int) -> int:
        if len(kings) == int(k):
            return 1
        ways = 0
        for i in range(first, len(free)):
            r, c = free[i]
            if all(abs(r - y) > 1 or abs(c - x) > 1 for y, x in kings):
                kings.append((r, c))
                ways += count(i + 1)
                kings.pop()
        return ways

    print(count(0))


if __name__ == "__main__":
    main()
