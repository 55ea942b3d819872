"""The long version of the crash tests: SIGKILL at random moments. It forks, so run it alone."""

import os
import random
import shutil
import signal
import time
from dataclasses import dataclass, field

import docx
import psutil

from AgentReact.report.comments import Returns
from AgentReact.session import requests
from AgentReact.session.session import Options, Session
from AgentReact.web.actions import ACTIONS
from AgentReact.web.desk import Desk
from AgentReact.web.forms import Form
from tests.crashes import preload
from tests.models.test_pasting import Carrying
from tests.session.test_headless import ScriptedFrontEnd
from tests.student import NOTES, UNSET, Student

WRITE = ["--yes", "--prompt", "Rédige mon rapport."]
MOST_KILLS_IN_A_ROW = 6
ORPHAN_SECONDS = 5


@dataclass
class Scenario:
    commands: list
    kills: int
    before: list = field(default_factory=list)


def _by_pasting(student):
    """Write the report through a scripted chat of the student's own."""
    os.environ.update(UNSET)
    requests.send(Session(student.root, Carrying(), Options(pastes=True)), WRITE[-1])
    return 0


def _on_the_page(student):
    """Write the report as the page's server does, accepting what is proposed."""
    os.environ.update(UNSET)
    desk = Desk(student.root, Options(offline=True))
    ACTIONS["send"](desk, Form({"message": [WRITE[-1]]}))
    while desk.job:
        if (waiting := desk.waiting) and not waiting.answered.is_set():
            waiting.answer = ScriptedFrontEnd().ask(waiting.question)
            waiting.answered.set()
        time.sleep(0.002)
    return int(any(line.by == "error" for line in desk.log))


def _killed(student, arguments, after=None):
    """Kill a command `after` that many seconds. Return its children, or None if it had ended by then."""
    if not (child := os.fork()):
        os.chdir(student.root)
        os._exit(arguments(student) if callable(arguments) else student.run(*arguments).status)
    deadline = time.perf_counter() + (after or float("inf"))
    while not (ended := os.waitpid(child, os.WNOHANG))[0] and time.perf_counter() < deadline:
        time.sleep(0.002)
    if ended[0]:
        assert ended[1] == 0, f"{arguments} failed in {student.root}"
        return None
    children = psutil.Process(child).children()
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    return children


def _survivors(processes):
    _, alive = psutil.wait_procs(processes, timeout=ORPHAN_SECONDS)
    return sum(one.status() != psutil.STATUS_ZOMBIE for one in alive)


def _start(folder, scenario):
    student = Student(folder, NOTES)
    student.note("semaine_4.md", "Rempotage des courgettes dans le tunnel sud, 40 pots.\n\nTaille des gourmands.")
    for arguments in scenario.before:
        _killed(student, arguments)
    if (exported := folder / "rapport/rapport.docx").exists():
        file = docx.Document(exported)
        for paragraph in [one for one in file.paragraphs if one.style.name == "Body Text" and one.runs][::2]:
            paragraph.runs[0].text = f"Ainsi {paragraph.runs[0].text}"
            file.add_comment(paragraph.runs[0], "À préciser.", author="Tutrice")
        file.save(folder / "retour.docx")
    return folder


def _copy(start, name):
    return Student(shutil.copytree(start, start.with_name(f"{start.name}-{name}")))


def _outcome(student):
    files = {path.name: path.read_bytes() for path in (student.root / "rapport").iterdir()}
    return files, [(one.text, one.quote) for one in Returns(student.workspace).comments]


def _run(start, scenario):
    unbroken, seconds = _copy(start, "unbroken"), []
    for arguments in scenario.commands:
        began = time.perf_counter()
        _killed(unbroken, arguments)
        seconds.append(time.perf_counter() - began)
    chance, killed, runs, same, orphans = random.Random(0), 0, 0, 0, 0
    while killed < scenario.kills:
        student = _copy(start, runs)
        for arguments, usual in zip(scenario.commands, seconds, strict=True):
            for _ in range(min(MOST_KILLS_IN_A_ROW, scenario.kills - killed)):
                if (children := _killed(student, arguments, chance.uniform(0, usual))) is None:
                    break
                killed, orphans = killed + 1, orphans + _survivors(children)
            else:
                _killed(student, arguments)
        same, runs = same + (_outcome(student) == _outcome(unbroken)), runs + 1
    return killed, runs, same, orphans


def table(scratch, options):
    scenarios = {
        "`index`, an offline report, `export`": Scenario([["index"], WRITE, ["export"]], 100),
        "`import`": Scenario([["import", "retour.docx", "--yes"]], 50, [WRITE, ["export"]]),
        "`defence`": Scenario([["defence", "--yes"]], 50, [WRITE]),
        "a report by pasting": Scenario([_by_pasting], 50),
        "a report on the page": Scenario([_on_the_page], 50),
    }
    preload()
    yield "killed during", "kills", "workspaces", "the same as an unbroken run", "processes left"
    for number, (name, scenario) in enumerate(scenarios.items()):
        yield name, *_run(_start(scratch / str(number), scenario), scenario)
