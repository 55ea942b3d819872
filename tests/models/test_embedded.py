"""The real engine, with a real model. It is too small to write French, which is the hardest case for the guards."""

import subprocess
import urllib.error
import urllib.request
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from huggingface_hub import hf_hub_download

from AgentReact.models.embedded import catalogue
from AgentReact.models.embedded.download import download, look_up
from AgentReact.report.claims import claims
from AgentReact.report.outline import Outline
from RAG.language.terms import terms
from RAG.workspace.errors import RapportError
from tests.models.tiny import REPOSITORY, tiny_model
from tests.student import NOTES, START, Silent


def test_setup_then_a_whole_report(student):
    student.note("semaine_4.md", "Rempotage des courgettes dans le tunnel sud, 40 pots.")
    assert student.spawn("setup", answers=["0", f'"{tiny_model()}"']).status == 0
    environment = {name: value for name, value in student.environment().items() if not name.startswith("LLM_")}
    command = [*START, "--yes", "--prompt", "Rédige mon rapport.", "--workspace", student.root]
    done = subprocess.run(command, env=environment, input="", capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0 and "au modèle" in done.stdout and "## Conclusion" in student.report
    cited = [claim for claim in claims(Outline(student.report)) if claim.keys]
    assert {key for claim in cited for key in claim.keys} == {"S1", "S2", "S3", "S4"}
    assert terms(" ".join(claim.text for claim in cited)) <= terms(
        " ".join(NOTES.values()) + student.notes.journal.weeks[4].text
    )


def test_the_engine_is_on_loopback_behind_a_key_and_ends_with_us(student):
    student.note("semaine_4.md", "Rempotage des courgettes dans le tunnel sud, 40 pots.")
    command = [*START, "--yes", "--prompt", "Rédige mon rapport.", "--workspace", student.root]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with psutil.Popen(command, env=student.environment(LLM_FILE=str(tiny_model())), **pipes) as ours:
        try:
            next(line for line in ours.stdout if "Toutes les parties" in line)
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
    student.note("semaine_4.md", "Rempotage des courgettes dans le tunnel sud, 40 pots.")
    if content:
        student.save("mon modèle.gguf", content)
    run = student.ask(flags=["--yes"], LLM_FILE="mon modèle.gguf")
    assert run.status == 1 and told in run.err and "mon modèle.gguf" in run.err


class Counting(Silent):
    def track(self, items, total, label):
        self.megabytes = total
        return items


def test_a_download_resumes_and_is_verified(tmp_path):
    whole = Path(hf_hub_download(REPOSITORY, "model.safetensors")).read_bytes()
    file = replace(look_up(REPOSITORY, "model.safetensors"), path=tmp_path / "modèle")
    file.partial.write_bytes(b"x" + whole[1:-1000])
    with pytest.raises(RapportError, match="abîmé"):
        download(file, Silent())
    assert file.held == 0
    file.partial.write_bytes(whole[:-2_500_000])
    assert download(file, progress := Counting()).read_bytes() == whole and progress.megabytes == 3


@pytest.mark.parametrize(("gigabytes", "first"), [(16.9, ["Ministral 3 8B"]), (8.2, ["Ministral 3 3B"]), (4, [])])
def test_the_default_follows_the_memory(gigabytes, first, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gigabytes * 1e9))
    assert [model.name for model in catalogue.fitting()[:1]] == first
