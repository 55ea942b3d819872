"""What a new user waits for, beside another release in the same run."""

import shlex
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from statistics import median

import psutil

from benchmarks.cost import TITLES
from benchmarks.measuring import measured
from benchmarks.speed import WRITE
from tests.servers import ChatServer, call
from tests.student import START, Student, bare_example

STEPS = 500
STEP_ROWS = [
    ("a step, among the first 100", "{:.0f} ms"),
    (f"a step, among the last 100 of {STEPS}", "{:.0f} ms"),
    ("the conversation's store after them", "{:.1f} MB"),
]


def _peak_of_all_processes(command, environment):
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    parent, peak = psutil.Popen(command, env=environment, **quiet), 0
    while parent.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_info().rss for one in [parent, *parent.children(recursive=True)]))
        time.sleep(0.05)
    assert parent.returncode == 0, f"{command} failed"
    return peak


def _steps(student, start):
    """The time from one request to the next, against a server that answers at once."""
    clocks = []

    def step(request):
        clocks.append(time.perf_counter())
        return call("read_file", path=f"semaine_{len(clocks) % 25 + 1:02}.md")

    with ChatServer() as chat:
        chat.script(call("propose_plan", sections=[{"title": title} for title in TITLES]), *[step] * STEPS)
        run = student.spawn(*WRITE, command=start, LLM_MAX_TOKENS=str(10**8), **chat.settings)
    assert len(clocks) == STEPS, run.err
    gaps = [1000 * (later - earlier) for earlier, later in pairwise(clocks)]
    size = sum(path.stat().st_size for path in student.workspace.data.glob("conversation*"))
    return median(gaps[:100]), median(gaps[-100:]), size / 2**20


def _command(start, scratch, folder, *arguments):
    environment = Student(scratch / folder).environment(RAPPORT_CACHE=str(scratch / "cache"))
    return [*start, *arguments, "--workspace", str(scratch / folder)], environment


def table(scratch, options):
    """The releases take turns, since the machine's speed drifts from one minute to the next."""
    starts = {"this one": START} | ({"the other": shlex.split(options.other)} if options.other else {})
    rows = defaultdict(lambda: defaultdict(list))

    def in_turns(times):
        return ((turn, name, start, scratch / name) for turn in range(times) for name, start in starts.items())

    for _, name, start, own in in_turns(1):
        peak = _peak_of_all_processes(*_command(start, own, "first", "demo"))
        rows["peak memory of the very first `demo`, all processes", "{:.1f} GB"][name].append(peak / 10**9)
    for turn, name, start, own in in_turns(5):
        seconds = measured(*_command(start, own, f"demo{turn}", "demo")).seconds
        rows["`demo`, once the models are ready", "{:.1f} s"][name].append(seconds)
    for _, name, start, own in in_turns(9):
        seconds = measured(*_command(start, own, "demo0")).seconds
        rows["to the first prompt and out, weeks prepared", "{:.2f} s"][name].append(seconds)
        seconds = measured([sys.executable, "-c", "import langgraph.graph"]).seconds
        rows["baseline: Python importing LangGraph", "{:.2f} s"][name].append(seconds)
    for turn, name, start, own in in_turns(6):
        seconds = measured(*_command(start, own, "demo0", "search", "Pourquoi changer de base ?")).seconds
        if turn:  # The first one makes the index.
            rows["a search, on a ready index", "{:.2f} s"][name].append(seconds)
    for turn, name, start, own in in_turns(3):
        student = bare_example(own / f"steps{turn}")
        student.settings["RAPPORT_CACHE"] = str(own / "cache")
        for row, value in zip(STEP_ROWS, _steps(student, start), strict=True):
            rows[row][name].append(value)
    yield "what", *starts
    for (label, shape), values in rows.items():
        yield label, *(shape.format(median(values[name])) for name in starts)
