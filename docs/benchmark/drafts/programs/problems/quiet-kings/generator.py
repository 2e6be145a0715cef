import random


def generate(seed: int, size: int) -> str:
    rng = random.Random(seed)
    side = min(5, 2 + size // 4)
    rows, cols = rng.randint(1, side), rng.randint(1, side)
    lines = [f"{rows} {cols} {rng.randint(1, min(5, 1 + rows * cols // 4))}"]
    lines += ["".join(rng.choices("....#", k=cols)) for _ in range(rows)]
    return "\n".join(lines) + "\n"
