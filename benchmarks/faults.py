"""The long versions of the crash and property tests."""

import os
import random
import signal
import time

from tests.crashes import preload
from tests.fuzzing import PIECES, PROPERTIES, joined
from tests.student import NOTES, Student

KILLS = 200
COMMANDS = [["index"], ["--yes", "--prompt", "Rédige mon rapport."], ["export"]]
SEEDS = 5_000
SMALL, LARGE = 8_000, 64_000  # characters


def _killed(student, arguments, after=None):
    """Run a command in a child, and kill it `after` that many seconds. False if it had ended by then."""
    if not (child := os.fork()):
        os._exit(student.run(*arguments).status)
    deadline = time.perf_counter() + (after or float("inf"))
    while not (ended := os.waitpid(child, os.WNOHANG))[0] and time.perf_counter() < deadline:
        time.sleep(0.002)
    if ended[0]:
        assert ended[1] == 0, f"{arguments} failed in {student.root}"
        return False
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    return True


def kills(scratch, options):
    """Each command is killed at a random moment and started again, until it ends. It forks, so run it alone."""
    preload()
    unbroken, seconds = Student(scratch / "unbroken", NOTES), []
    for arguments in COMMANDS:
        start = time.perf_counter()
        _killed(unbroken, arguments)
        seconds.append(time.perf_counter() - start)
    chance, killed, same, runs = random.Random(0), 0, 0, 0
    while killed < KILLS:
        student = Student(scratch / str(runs), NOTES)
        for arguments, usual in zip(COMMANDS, seconds, strict=True):
            tries = 0
            while _killed(student, arguments, chance.uniform(0, usual) if killed < KILLS and tries < 6 else None):
                killed, tries = killed + 1, tries + 1
        files = [
            {path.name: path.read_bytes() for path in (one.root / "rapport").iterdir()} for one in (student, unbroken)
        ]
        same, runs = same + (files[0] == files[1]), runs + 1
    return [("kills", "workspaces", "with the unbroken run's three files, byte for byte"), (killed, runs, same)]


def _seconds(holds, text):
    start = time.process_time()
    holds(text)
    return time.process_time() - start


def fuzz(scratch, options):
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
