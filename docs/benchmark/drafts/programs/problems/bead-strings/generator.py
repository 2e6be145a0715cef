import random


def generate(seed: int, size: int) -> str:
    rng = random.Random(seed)
    colours = rng.sample("abcmyz", rng.randint(2, 4))
    length = rng.randint(1, max(1, min(size, 7)))
    return "".join(rng.choices(colours, k=length)) + "\n"
