from collections import Counter


def main() -> None:
    word = input().strip()
    left = Counter(word)
    rows: list[str] = []

    def thread(row: str) -> None:
        if len(row) == len(word):
            rows.append(row)
            return
        for colour in sorted(left):
            if left[colour] and not row.endswith(colour):
                left[colour] -= 1
                thread(row + colour)
                left[colour] += 1

    thread("")
    print(len(rows), *rows, sep="\n")


if __name__ == "__main__":
    main()
