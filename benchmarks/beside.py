"""What a new user waits for, beside another release in the same run."""

import shlex
import subprocess
import sys
import time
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
    return {
        "a step, among the first 100": f"{median(gaps[:100]):.0f} ms",
        f"a step, among the last 100 of {STEPS}": f"{median(gaps[-100:]):.0f} ms",
        "the conversation's store after them": f"{size / 2**20:.1f} MB",
    }


def _column(start, scratch):
    cache = {"RAPPORT_CACHE": str(scratch / "cache")}

    def run(folder, *arguments):
        return [*start, *arguments, "--workspace", str(folder)], Student(folder).environment(**cache)

    peak = _peak_of_all_processes(*run(scratch / "first", "demo"))
    demos = [measured(*run(scratch / str(number), "demo")).seconds for number in range(3)]
    prompts = [measured(*run(scratch / "0")).seconds for _ in range(5)]
    student = bare_example(scratch / "steps")
    student.settings |= cache
    return {
        "peak memory of the very first `demo`, all processes": f"{peak / 10**9:.1f} GB",
        "`demo`, once the models are ready": f"{median(demos):.1f} s",
        "to the first prompt and out, weeks prepared": f"{median(prompts):.2f} s",
        **_steps(student, start),
    }


def table(scratch, options):
    starts = {"this one": START} | ({"the other": shlex.split(options.other)} if options.other else {})
    columns = [_column(start, scratch / name) for name, start in starts.items()]
    baseline = median(measured([sys.executable, "-c", "import langgraph.graph"]).seconds for _ in range(5))
    yield "what", *starts
    yield "baseline: Python importing LangGraph", *[f"{baseline:.2f} s"] * len(starts)
    for row in columns[0]:
        yield row, *(column[row] for column in columns)
