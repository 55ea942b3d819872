import errno
import io
import os
import shutil
import sys
from collections import Counter

import pytest

from AgentReact.report.comments import Returns
from AgentReact.report.plan.sections import Section, read_plan, write_plan
from AgentReact.report.store import ReportStore
from RAG.workspace.paths import FORMAT_VERSION
from tests.publish.back.word import Word, picture, with_an_export
from tests.servers import call, write
from tests.student import PESTS, ROOT, SENSORS, TIMERS, Student

forks = pytest.mark.skipif(sys.platform != "linux", reason="the sweep forks")
WRITE = ["--yes", "--prompt", "Rédige mon rapport."]


def survivors(student, *arguments):
    """A workspace for each write boundary, killed there and run again; the last one was never killed."""
    run = student.spawn(*arguments, command=[sys.executable, "-m", "tests.crashes"], PYTHONPATH=str(ROOT))
    assert run.status == 0, run.err[-2000:]
    return [Student(path) for path in sorted(student.root.parent.glob(f"{student.root.name}-*"))]


@forks
def test_killed_at_each_write_offline(student):
    student.save("stage.toml", '[rapport]\nplan_impose = ["Missions", "Conclusion"]')
    runs = survivors(student, *WRITE)
    assert len(runs) > 50
    assert len({one.report for one in runs}) == 1
    assert runs[0].report.count("## ") == 2
    assert {len(list((one.workspace.data / "historique").glob("*.json"))) for one in runs} == {2}


@forks
def test_killed_at_each_write_with_a_model(student, chat, web):
    def next_step(request):
        if "[x]" in str(request["messages"]) or "écrites hors plan" in str(request["messages"]):
            return "Terminé."
        return (
            write("Tout", f"{SENSORS} {TIMERS} {PESTS}")
            if "1987" in str(request)
            else call("internet_search", query=request["model"])
        )

    chat.defaults["agent"] = next_step
    student.settings["LLM_CONCURRENCY"] = "1"
    student.save("stage.toml", '[rapport]\necartes = ["Rainbird"]')
    runs = survivors(student, *WRITE, "--allow-web")
    assert {one.report.count(SENSORS) for one in runs} == {1}
    # A reply is paid for again only if the process dies before it is on the disk: one boundary for each call.
    calls = Counter(request["model"] for request in chat.requests if "Terminé." not in str(request))
    assert sorted(Counter(calls.values()).items()) == [(4, len(runs) - 4), (5, 4)]
    assert len(web.queries) == len(runs) + 1


@forks
def test_killed_at_each_write_in_indexing(student):
    runs = survivors(student, "index")
    assert len(runs) > 3
    assert len({one.run("search", "pucerons", "--json").out for one in runs}) == 1


@forks
def test_killed_at_each_write_in_export(student):
    student.save("rapport/rapport.md", f"## Un\n\n{SENSORS}")
    student.run("export")
    student.save("rapport/rapport.md", f"## Un\n\n{PESTS}")
    runs = survivors(student, "export")
    files = {tuple((path.name, path.read_bytes()) for path in sorted((one.root / "rapport").iterdir())) for one in runs}
    assert len(runs) > 6 and len(files) == 1


@pytest.mark.parametrize(("code", "told"), [(errno.ENOSPC, "disque est plein"), (errno.EROFS, "lecture seule")])
def test_a_failed_write_leaves_the_old_file_whole(student, chat, monkeypatch, code, told):
    student.save("rapport/rapport.md", "## Un\n\nAvant.\n")
    chat.script(write("Un", SENSORS))
    student.ask()
    sync = os.fsync

    def failing(descriptor):
        if any(path.name.endswith(".tmp") for path in student.workspace.report.parent.iterdir()):
            raise OSError(code, os.strerror(code))
        sync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing)
        run = student.ask("o")
    assert (run.status, student.report) == (1, "## Un\n\nAvant.\n")
    assert told in run.err
    assert student.ask().status == 0
    assert SENSORS in student.report


def test_a_second_process_is_refused(student):
    with student.workspace.locked():
        run = student.spawn("index")
        assert student.spawn("weeks").status == 0
    assert run.status == 1 and "déjà ouvert" in run.err


def test_a_damaged_conversation_is_set_aside(student):
    student.run(*WRITE)
    report = student.report
    student.save(".rapport/conversation.sqlite", b"not a database" * 999)
    assert "mise de côté" in student.run(*WRITE).err
    assert student.report == report
    assert (student.workspace.data / "conversation.abime-1.sqlite").exists()
    student.run(answers=["/undo"])
    assert student.report == report[: report.index("\n## Glossaire")]


def test_a_workspace_can_be_moved(student, tmp_path):
    student.run("index")
    assert student.ask("o").status == 3
    moved = Student(shutil.move(student.root, tmp_path / "déplacé"))
    assert moved.run(*WRITE).status == 0
    assert "## Conclusion" in moved.report
    assert "0 ajoutés" in moved.run("index").out
    assert not student.root.exists()


@pytest.mark.parametrize("command", [[], ["index"], ["export"], ["demo"]])
def test_a_newer_format_is_refused_untouched(student, command):
    student.save(".rapport/version", f"{FORMAT_VERSION + 1}\n")
    before = sorted(student.root.rglob("*"))
    run = student.run(*command)
    assert run.status == 1 and "plus récente" in run.err
    assert sorted(student.root.rglob("*")) == before


@forks
def test_killed_at_each_write_of_an_import(tmp_path):
    student = with_an_export(tmp_path / "stage")
    write_plan(student.workspace, [Section(title="Choisir un programmateur")])
    word = Word(student).type_over("Choisir un", "Acheter un").comment("Verdana", "Où est-ce ?")
    word.add_after("Il comprend", "").add_run().add_picture(io.BytesIO(picture("red")))
    runs = survivors(student, "import", word.save(), "--yes")
    assert len(runs) > 4 and len({one.report for one in runs}) == 1 and "Acheter un" in runs[0].report
    for one in runs:
        assert len(Returns(one.workspace).comments) == 1 and any(one.root.glob("rapport/images/word-*"))
        ReportStore(one.workspace).undo()
        assert (one.report, read_plan(one.workspace)) == (student.report, read_plan(student.workspace))
