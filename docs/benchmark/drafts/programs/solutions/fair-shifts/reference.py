import sys


def main() -> None:
    _, k, *jobs = map(int, sys.stdin.read().split())
    loads = [0] * k

    def share(i: int) -> int:
        if i == len(jobs):
            return max(loads)
        results = []
        for worker in range(k):
            loads[worker] += jobs[i]
            results.append(share(i + 1))
            loads[worker] -= jobs[i]
            if loads[worker] == 0:
                break
        return min(results)

    print(share(0))


if __name__ == "__main__":
    main()
