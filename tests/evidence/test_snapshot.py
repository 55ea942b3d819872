import json

import pytest

from AgentReact.agent import briefing
from AgentReact.evidence.sources import registry
from AgentReact.evidence.sources.source import Role, Source
from tests.publish.test_export import pdf_pages
from tests.servers import call, write
from tests.student import EXCERPTS, SENSORS

PAGE = {"number": 1, "title": "T", "url": "https://verdana.example", "text": "Orion", "read_on": "", "call": ""}
FILES = {
    "documents_projet/semaine_4.md": "Le projet Orion.",
    "rapport/rapport.md": "## Orion\n\nOrion.",
    "complements.md": "Orion.",
    ".rapport/plan.json": json.dumps([{"title": "Orion", "subjects": ["Orion"]}]),
    ".rapport/web.json": json.dumps([PAGE]),
    "stage.toml": '[stage]\ntitre = "Orion"\n[confidentialite]\ntermes = ["Orion"]',
}


@pytest.mark.parametrize("name", FILES)
def test_a_snapshot_lasts_until_a_file_changes(student, encoders, name):
    before = student.snapshot(encoders)
    assert student.snapshot(encoders) is before
    student.save(name, FILES[name])
    assert student.snapshot(encoders) is not before
    assert (before.report.text, before.plan, len(before.corpus.own)) == ("", [], 3)


def test_all_of_a_snapshot_is_masked(student, encoders):
    for name, text in FILES.items():
        student.save(name, text)
    snapshot = student.snapshot(encoders)
    seen = repr(
        [snapshot.report.text, snapshot.plan, snapshot.notes.facts, [one.text for one in snapshot.corpus.statements]]
    )
    assert "Orion" not in seen and seen.count("[confidentiel 1]") == 9
    assert snapshot.remaining == []


def test_a_new_kind_of_source_is_cited_checked_and_exported(student, monkeypatch):
    minutes = Source(
        "pv:1", Role.DOCUMENT, "Le conseil a voté 14 embauches.", {"fr": "Procès-verbal"}, "le procès-verbal"
    )
    monkeypatch.setattr(registry, "KINDS", [*registry.KINDS, lambda workspace, notes: [minutes]])
    student.save(
        "rapport/rapport.md", "## Un\n\nLe conseil a voté 14 embauches [@pv:1].\n\nIl a voté 19 embauches [@pv:1]."
    )
    assert [(one["line"], one["kind"]) for one in student.run("check", "--json").json["findings"]] == [(5, "number")]
    student.run("export", "--review")
    assert "Procès-verbal" in "".join(pdf_pages(student, "relecture"))


def test_the_briefing_is_built_once_a_step_and_only_for_a_model(student, chat, monkeypatch):
    built, dossier = [], briefing.dossier
    monkeypatch.setattr(
        briefing, "dossier", lambda section, *rest: built.append(section.title) or dossier(section, *rest)
    )
    chat.script(
        call("propose_plan", sections=[{"title": "Un"}, {"title": "Deux"}]), call("list_files"), write("Un", SENSORS)
    )
    student.ask(flags=["--yes"], **EXCERPTS)
    student.ask(flags=["--yes", "--offline"])
    assert built == ["Un", "Deux"] and "## Deux" in student.report


def test_a_stored_file_of_the_wrong_shape_is_set_aside(student):
    student.save(".rapport/plan.json", '[{"titre": 3}]')
    assert student.run("status").status == 0
    assert (student.workspace.data / "plan.abime-1.json").exists()
