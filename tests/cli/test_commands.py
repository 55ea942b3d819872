import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from importlib.metadata import packages_distributions

import grimp
import pytest
from packaging.utils import canonicalize_name

from AgentReact.graph import build_graph
from AgentReact.models.embedded.engine import ENGINE
from AgentReact.settings import read_settings
from launcher.environment import Environment
from RAG.sources import ocr
from RAG.workspace.stage import read_stage
from tests.cli.test_original_prompts import WITH_TODO
from tests.servers import call, write
from tests.student import ROOT, SENSORS, START, UNSET, Student

HEAVY = {"torch", "sentence_transformers", "mlflow", "chromadb", "onnxruntime", "langgraph", "openai"}


@pytest.mark.parametrize(
    ("arguments", "allowed"),
    [
        (["--help"], set()),
        (["weeks"], set()),
        (["status"], set()),
        (["search", "eau"], {"chromadb", "onnxruntime"}),
        ([], set()),
    ],
)
def test_each_command_imports_only_what_it_needs(student, arguments, allowed):
    student.run()  # The weeks are summed up once.
    run = student.spawn(*arguments, command=[sys.executable, "-X", "importtime", *START[1:]])
    assert run.status == 0
    assert {line.rpartition("|")[2].strip() for line in run.err.split("\n")} & HEAVY == allowed


@pytest.mark.parametrize(
    "arguments", [["inconnue"], ["search"], ["search", "x", "--limit", "0"], ["--verbose", "--quiet"]]
)
def test_wrong_usage(student, arguments):
    run = student.run(*arguments)
    assert run.status == 2 and "rapport --help" in run.err


@pytest.mark.parametrize("command", [[], ["index"], ["weeks"], ["status"], ["search", "x"], ["check"]])
def test_no_notes(newcomer, command):
    run = newcomer.run(*command)
    assert run.status == 1 and "documents_projet" in run.err


def test_the_demo_never_touches_a_students_notes(student):
    assert student.run("demo").status == 1
    assert len(list(student.workspace.notes.iterdir())) == 3


def test_settings_as_people_save_them(student, monkeypatch):
    for name in UNSET:
        monkeypatch.delenv(name, raising=False)
    text = (
        'export LLM_MODEL = « un »\r\nLLM_CONTEXT="32 000"\r\nLLM_TIMEOUT=1,5 # '
        "secondes\r\nOPENAI_API_KEY=a$b\r\nREPORT_LANGUAGE=EN"
    )
    student.save(".env", text.encode("utf-16"))
    monkeypatch.setenv("REPORT_LANGUAGE", "fr")
    found = read_settings(student.root)
    assert (found.model, found.context, found.timeout, found.api_key, found.language) == (
        "un",
        32_000,
        1.5,
        "a$b",
        "fr",
    )


def test_a_shared_key_is_not_sent_to_a_keyless_server(student, monkeypatch, tmp_path):
    for name in UNSET:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("AgentReact.settings.PACKAGE", tmp_path)
    (tmp_path / ".env").write_text("OPENAI_API_KEY=partagee")
    student.save(".env", (ROOT / ".env.template").read_bytes())
    assert read_settings(student.root).api_key == "partagee"
    student.save(".env", "OPENAI_API_KEY=\nOPENAI_BASE_URL=http://127.0.0.1:1/v1")
    assert read_settings(student.root).api_key == ""


def test_stage_as_people_save_it(student):
    path = student.save(
        "stage.toml", '[stage]\r\nécole\u00a0= "É"\r\n[Rapport]\r\npages = "30"\r\nplan_imposé = "Un"'.encode("cp1252")
    )
    stage = read_stage(path)
    assert (stage.facts, stage.rapport.pages, stage.rapport.plan_impose) == (
        {"ecole": "É"},
        30,
        ["Un"],
    )


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        (".env", "A=1\n\nsk-secret-tout-seul", "ligne 3"),
        ("stage.toml", "[stage]\ntitre = sans guillemets", "ligne 2"),
        ("stage.toml", '[export]\ngantt = "peut-être"', "true ou false"),
        ("stage.toml", '[notes.semaines]\n"a.md" = "mars"', "a.md"),
    ],
)
def test_bad_settings_say_what_to_mend(student, name, text, told):
    student.save(name, text)
    run = student.run("weeks")
    assert run.status == 1 and told in run.err and "sk-secret" not in run.err


def test_a_trace_shows_a_pause_as_a_pause(student, chat):
    chat.script(call("list_files"), write("Un", SENSORS))
    assert student.spawn("--trace", answers=["Écris.", "o"]).status == 0
    with closing(sqlite3.connect(student.workspace.data / "traces.sqlite")) as store:
        spans = store.execute("SELECT name, type, status, content FROM spans").fetchall()
    assert {status for _, _, status, _ in spans} == {"OK"}
    assert {"preparation", "user_prompt", "agent", "tools", "context_shortener"} <= {span[0] for span in spans}
    assert {name for name, kind, _, _ in spans if kind == "TOOL"} == {"list_files", "append_part_to_report"}
    assert sum(kind == "CHAT_MODEL" for _, kind, _, _ in spans) == len(chat.requests)
    assert any("paused" in json.loads(content)["attributes"] for name, _, _, content in spans if name == "approval")
    assert any("lastSummarizedMessage" in content for name, _, _, content in spans if name == "agent")


def test_the_picture_is_of_the_compiled_graph():
    drawn = set(re.findall(r'"(\w+)" -> "(\w+)"', (ROOT / "imgs/agent.dot").read_text(encoding="utf-8")))
    assert drawn == {(edge.source, edge.target) for edge in build_graph().get_graph().edges}


@pytest.fixture
def checkout(tmp_path):
    ignored = shutil.ignore_patterns(
        ".*", "__pycache__", "demo", "rapport", "rapports_resumes", "stage.toml", "documents_projet", "example"
    )
    copy = shutil.copytree(ROOT, tmp_path / "clone", ignore=ignored)
    shutil.copytree(ROOT / "AgentReact/example", copy / "AgentReact/example")
    shutil.copy(ROOT / ".env.template", copy / ".env")
    return copy


@pytest.mark.skipif(sys.platform == "win32" or not Environment(ROOT / ".venv").stamp.exists(), reason="borrows .venv")
def test_the_readmes_commands(checkout, student):
    (checkout / ".venv").symlink_to(ROOT / ".venv")
    shutil.copytree(student.workspace.notes, checkout / "documents_projet")
    text = (ROOT / "readme.md").read_text(encoding="utf-8")
    commands = [
        shlex.split(line, comments=True)
        for line in re.findall(r"(?m)^python (?:run|RAG/init|AgentReact/start)\.py.*", text)
    ]
    # `test` would run this test again, and `setup` and `ui` have their own.
    commands = [command for command in commands if command[2:] not in (["test"], ["setup"], ["ui"])]
    assert len(commands) > 5
    for command in commands:
        typed = f"{WITH_TODO}\n" + "o\n" * 20
        done = subprocess.run(
            [sys.executable, *command[1:]],
            cwd=checkout,
            input=typed,
            env=student.environment(),
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, (command, done.stderr)
    assert (checkout / "demo/rapport/rapport.pdf").exists() and (checkout / "rapport/rapport.pdf").exists()


def test_the_wheel_works_outside_the_checkout(checkout, tmp_path):
    build = [
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--quiet",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "-w",
        tmp_path,
        checkout,
    ]
    subprocess.run(build, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    (tmp_path / "ailleurs").mkdir()
    command = [sys.executable, "-c", "import sys; from AgentReact.cli import main; sys.exit(main())", "demo"]
    subprocess.run(
        command,
        cwd=tmp_path / "ailleurs",
        env=os.environ | UNSET | {"PYTHONPATH": str(tmp_path / "site")},
        check=True,
        capture_output=True,
    )
    assert "## Conclusion" in Student(tmp_path / "ailleurs/demo").report
    served = {
        path.relative_to(checkout)
        for path in (checkout / "AgentReact/web").rglob("*")
        if path.suffix in (".js", ".css", ".html", ".txt")
    }
    assert served and all((tmp_path / "site" / path).exists() for path in served)


def test_every_imported_package_is_declared():
    graph = grimp.build_graph("AgentReact", "RAG", include_external_packages=True, cache_dir=None)
    imported = {name.partition(".")[0] for name in graph.modules} - {"AgentReact", "RAG"} - sys.stdlib_module_names
    declared = set(map(canonicalize_name, re.findall(r"(?m)^[\w-]+", (ROOT / "requirements.txt").read_text("utf-8"))))
    declared.update(re.findall(r"(?m)^[\w-]+", "\n".join([ENGINE, *ocr.OCR_PART.requirements])))  # installed on demand
    providers = packages_distributions()
    assert [name for name in imported if declared.isdisjoint(map(canonicalize_name, providers[name]))] == []


def test_at_rest_the_first_prompt_needs_no_graph_and_new_notes_end_the_rest(student):
    def imports_the_graph():
        return "langgraph" in student.spawn(PYTHONPROFILEIMPORTTIME="1").err

    student.run()
    assert not imports_the_graph()
    assert "Notes : 3 semaines" in student.run(answers=["/status"]).out
    student.note("semaine_4.md", "# Semaine 4\n\nJ'ai taillé les rosiers du parking.")
    assert imports_the_graph() and len(list(student.workspace.summaries.glob("semaine_*"))) == 4
