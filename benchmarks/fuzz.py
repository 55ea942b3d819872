"""The long version of the property tests."""

import random
import time
from timeit import timeit

from tests.fuzzing import PIECES, PROPERTIES, joined

SEEDS = 5_000
SMALL, LARGE = 8_000, 64_000  # characters


def _seconds(holds, text):
    """`timeit` keeps the collector's pauses out."""
    return timeit(lambda: holds(text), timer=time.process_time, number=1)


def table(scratch, options):
    """Growth is measured on each piece, and on pairs of pieces, repeated: the inputs that make a pattern backtrack."""
    yield "parser", "random texts", "failures", f"worst growth for {LARGE // SMALL} times the input"
    chance = random.Random(0)
    units = [*PIECES, "a", "A ", *(chance.choice(PIECES) + chance.choice(PIECES) for _ in range(30))]
    for holds in PROPERTIES:
        failures = 0
        for seed in range(SEEDS):
            try:
                holds(joined(random.Random(seed).choices([*[None] * 10, *PIECES], k=60)))
            except Exception:
                failures += 1
        timings = {unit: [_seconds(holds, unit * (size // len(unit))) for size in (SMALL, LARGE)] for unit in units}
        # Below a few milliseconds, the clock is all that is measured.
        growth, unit = max((large / max(small, 0.01), unit) for unit, (small, large) in timings.items())
        yield holds.__name__, SEEDS, failures, f"{growth:.0f} times, on `{unit!r}`".replace("|", "\\|")
