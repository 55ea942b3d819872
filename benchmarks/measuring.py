"""Timing a process, and making workspaces of any size."""

import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

from tests.student import EXAMPLE, ROOT, START, Student


@dataclass
class Measured:
    seconds: float
    megabytes: float
    out: str


def measured(command, environment=None):
    """Needs wait4, so Linux or macOS."""
    with tempfile.TemporaryFile() as out:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, stdout=out, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode and "check" not in command:
            raise RuntimeError(f"{command} failed")
        out.seek(0)
        return Measured(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), out.read().decode())


def command(student, *arguments):
    return measured([*START, *arguments, "--workspace", str(student.root)], student.environment())


def longer(folder, weeks):
    """The example's weeks again and again, with other figures each time so that no passage is known already."""
    texts = [path.read_text(encoding="utf-8").partition("\n")[2] for path in sorted(EXAMPLE.glob("*/semaine_*"))]
    student = Student(folder)
    for week in range(weeks):
        turn, text = week // len(texts), texts[week % len(texts)]
        text = re.sub(r"\d+", lambda figure, turn=turn: str(int(figure[0]) + turn), text)
        student.note(f"semaine_{week + 1}.md", re.sub(r"(?m)\.$", f" (lot {turn}).", text))
    return student
