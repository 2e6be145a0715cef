import random


def generate(seed: int, size: int) -> str:
    rng = random.Random(seed)
    n = rng.randint(1, max(1, min(size, 8)))
    top = rng.choice([5, 20, 20, 1_000_000_000])
    jobs = " ".join(str(rng.randint(1, top)) for _ in range(n))
    return f"{n} {rng.randint(1, 4)}\n{jobs}\n"
