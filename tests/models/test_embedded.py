"""The real engine, with a real model. The model is too small to write."""

import subprocess
import sys
import urllib.error
import urllib.request

import psutil
import pytest

from tests.models.tiny import tiny_model
from tests.student import ROOT, SENSORS, START

# The reply is capped, since so small a model may ramble for minutes.
GREETING = """
import sys
from pathlib import Path
from langchain.messages import HumanMessage
from AgentReact.session.session import Session
from tests.session.test_headless import ScriptedFrontEnd

session = Session(Path(sys.argv[1]), ScriptedFrontEnd())
assert session.model.complete([HumanMessage("Say hello.")], cap=20).text
print("answered", flush=True)
input()
"""


def test_a_file_that_is_too_small_is_told_so_and_never_loaded(student):
    run = student.spawn("setup", answers=["gguf", f'"{tiny_model()}"'])
    assert run.status == 0 and "trop petit" in run.text
    environment = {name: value for name, value in student.environment().items() if not name.startswith("LLM_")}
    command = [*START, "--yes", "--prompt", "Rédige mon rapport.", "--workspace", student.root]
    done = subprocess.run(command, env=environment, input="", capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0 and "trop petit" in done.stderr and "au modèle" not in done.stdout
    assert SENSORS[:40] in student.report and "## Conclusion" in student.report


def test_the_engine_is_on_loopback_behind_a_key_and_ends_with_us(student):
    command = [sys.executable, "-c", GREETING, student.root]
    settings = {"LLM_FILE": str(tiny_model()), "LLM_SIZE": "large", "PYTHONPATH": str(ROOT)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with psutil.Popen(command, env=student.environment(**settings), **pipes) as ours:
        try:
            assert ours.stdout.readline() == "answered\n"
            (engine,) = ours.children()
            (listening,) = [one.laddr for one in engine.net_connections() if one.status == psutil.CONN_LISTEN]
            assert listening.ip == "127.0.0.1"
            with pytest.raises(urllib.error.HTTPError, match="401"):
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                direct.open(f"http://127.0.0.1:{listening.port}/v1/chat/completions", b"{}")
        finally:
            ours.kill()
    _, alive = psutil.wait_procs([engine], timeout=30)
    assert [one for one in alive if one.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize(
    ("content", "told"), [(None, "n'existe pas"), (b"<html>", "format GGUF"), (b"GGUF\0\0", "charger")]
)
def test_a_bad_file_is_named(student, content, told):
    if content:
        student.save("mon modèle.gguf", content)
    run = student.ask(flags=["--yes"], LLM_FILE="mon modèle.gguf", LLM_SIZE="large")
    assert run.status == 1 and told in run.err and "mon modèle.gguf" in run.err
