"""The long versions of the crash and property tests."""

import random
import subprocess
import time

from benchmarks.measuring import command
from tests.fuzzing import PIECES, PROPERTIES, random_text
from tests.student import START, Student

KILLS = 200
SEEDS = 20_000
SMALL, LARGE = 4_000, 32_000  # characters


def kills(scratch, options):
    """The demo is killed at a random moment and started again, until it ends; then a new one begins."""
    unbroken = Student(scratch / "unbroken")
    seconds = command(unbroken, "demo").seconds
    chance, killed, same = random.Random(0), 0, 0
    for number in range(1, KILLS + 1):
        student = Student(scratch / str(number))
        arguments = [*START, "demo", "--workspace", student.root]
        for _ in range(min(KILLS - killed, 20)):
            try:
                subprocess.run(
                    arguments,
                    env=student.environment(),
                    capture_output=True,
                    check=True,
                    timeout=chance.uniform(0.1, seconds / 3),
                )
                break
            except subprocess.TimeoutExpired:
                killed += 1
        command(student, "demo")
        same += student.report == unbroken.report and len(list((student.root / "rapport").iterdir())) == 3
        if killed == KILLS:
            break
    return [("kills", "demos", "with the unbroken run's report, byte for byte"), (killed, number, same)]


def _seconds(holds, text):
    start = time.process_time()
    holds(text)
    return time.process_time() - start


def fuzz(scratch, options):
    """Growth is measured on each piece, and on pairs of pieces, repeated: the inputs that make a pattern backtrack."""
    yield "parser", "random texts", "failures", f"worst growth for {LARGE // SMALL} times the input"
    chance = random.Random(0)
    units = [*PIECES, "a", "A ", *(chance.choice(PIECES) + chance.choice(PIECES) for _ in range(150))]
    for holds in PROPERTIES:
        failures = 0
        for seed in range(SEEDS):
            try:
                holds(random_text(random.Random(seed)))
            except Exception:
                failures += 1
        timings = {unit: [_seconds(holds, unit * (size // len(unit))) for size in (SMALL, LARGE)] for unit in units}
        # Below a few milliseconds, the clock is all that is measured.
        growth, unit = max((large / max(small, 0.004), unit) for unit, (small, large) in timings.items())
        yield holds.__name__, SEEDS, failures, f"{growth:.0f} times, on `{unit!r}`".replace("|", "\\|")
