"""What a model is given when everything fits in its window."""

import json

import pytest

from AgentReact.evidence.assignment import next_sections
from AgentReact.evidence.material import whole_sources
from AgentReact.report.plan.sections import Section
from AgentReact.report.spellings import with_usual_citations
from tests.servers import call, size_of, together, write
from tests.student import EXCERPTS, PESTS, SENSORS, TIMERS

ROOM = 300_000
PLAN = [{"title": "Sondes", "weeks": [1, 2]}, {"title": "Pucerons", "weeks": [3]}, {"title": "Conclusion"}]


def test_it_holds_every_source_with_long_logs_folded(student, encoders):
    log = "\n".join(f"[{second:03}] relevé du capteur" for second in range(200))
    student.note("semaine_4.md", f"# Semaine 4\n\nLa sonde plante.\n\n```\n{log}\nKernel panic\n```\n")
    student.note("sujet de stage.md", "Objectif : réduire d'un tiers la consommation d'eau.")
    student.note("lectures.bib", "@book{sol, title={Le sol vivant}, author={Gobat}, year={2010}}")
    student.save("complements.md", "## Serre\n\nLe hangar date de 1954.\nperso : je m'ennuie\n")
    sources = whole_sources(student.snapshot(encoders), ROOM)
    held = (
        "d'un tiers",
        "=== [@S3] (du 17/03/2025",
        "[@ref:sol]",
        "1954",
        "[009] relevé",
        "Kernel panic",
        "185 lignes",
    )
    assert [text for text in held if text not in sources] == []
    assert "[100] relevé" not in sources and "ennuie" not in sources


def test_a_third_partys_long_document_is_cut_before_the_notes_are_given_up(student, encoders):
    student.note("manuel.md", "\n\n".join(f"Le réglage {number} se fait à froid." for number in range(900)))
    student.save("stage.toml", '[notes.roles]\n"manuel.md" = "reference"')
    snapshot = student.snapshot(encoders)
    assert "réglage 899" in whole_sources(snapshot, ROOM)
    assert "réglage 899" not in whole_sources(snapshot, 10_000) and "coccinelles" in whole_sources(snapshot, 10_000)
    assert whole_sources(snapshot, 1_000) == ""


def test_the_start_never_changes_and_several_parts_are_asked_for_at_once(intern, chat):
    intern.settings |= chat.settings
    chat.script(call("propose_plan", sections=PLAN), together(write("Sondes", "Un."), write("Pucerons", "Deux.")))
    chat.script(write("Conclusion", "Le travail sur les sondes fut long."))
    intern.ask(flags=["--yes"])
    last_notes = json.dumps(intern.notes.journal.weeks[25].text[-40:], ensure_ascii=False)[1:-1]
    sent = [json.dumps([request["tools"], request["messages"]], ensure_ascii=False) for request in chat.requests]
    assert chat.of("judge") and chat.of("examiner") and last_notes in sent[0]
    assert len({text.partition(last_notes)[0] for text in sent}) == 1
    assert len(chat.of("summaries")) == 1 and not chat.of("preparation")
    assert "« Sondes » : " in str(chat.of("agent")[1]) and "« Pucerons » : " in str(chat.of("agent")[1])
    assert "## Pucerons\n\nDeux." in chat.of("agent")[2]["messages"][1]["content"]


def test_a_judge_that_calls_a_tool_is_asked_again_without_any(student, chat):
    chat.script(
        write("Un", "Le travail sur les sondes fut long [@S1]."), write("Deux", "Les poivrons ont souffert [@S3].")
    )
    chat.script(call("read_part", title="Un"), '{"1": "general"}', '{"1": "general"}', role="judge")
    run = student.ask(flags=["--yes"])
    assert ["tools" in request for request in chat.of("judge")] == [True, False, False]
    assert "pas relues" not in run.out and "ont souffert" in student.report


@pytest.mark.parametrize(
    ("lengths", "first_reply"), [([1000] * 4, 2), ([1100] * 5 + [400], 3), ([3000, 3000], 1), ([200], 1)]
)
def test_the_replies_share_the_words_evenly(lengths, first_reply):
    plan = [Section(title=f"Partie {number}", words=words) for number, words in enumerate(lengths)]
    assert len(next_sections(plan)) == first_reply


def test_the_writer_is_reminded_of_weeks_and_never_of_words(student, chat):
    chat.script(write("Un", f"{TIMERS} {PESTS}"))
    run = student.ask(flags=["--yes"])
    assert "Semaines non utilisées : 1" in chat.seen("agent") and "sujets absents" not in chat.seen("agent")
    assert "sujets absents" not in run.out and "Outils et sujets absents : Grafana" in student.run("check").out


def test_a_window_of_8000_tokens_still_gives_a_report(intern, chat):
    chat.window = 8_000
    chat.script(call("propose_plan", sections=PLAN), write("Sondes", "Un."), write("Pucerons", "Deux."))
    chat.script(write("Conclusion", "Voilà."))
    assert intern.ask(flags=["--yes"], **chat.settings | EXCERPTS).status == 0
    assert "## Conclusion" in intern.report and not chat.refused and max(map(size_of, chat.requests)) <= 8_000


@pytest.mark.parametrize("spelling", ["(@S1)", "[semaine 1]", "[Semaine n° 1]", "@S1", "{@S1}", "(voir @S1)"])
def test_a_spelling_that_can_only_be_a_citation_is_one(student, chat, encoders, spelling):
    typed = SENSORS.replace("[@S1]", spelling)
    chat.script(write("Un", typed), write("Deux", TIMERS))
    student.ask("o", f"m {typed}")
    assert student.report.count(SENSORS) == 2
    student.save("rapport/rapport.md", f"## Un\n\n{typed}\n")
    run = student.run("check", "--json")
    assert (run.json["findings"], run.json["doubts"]) == ([], []) and SENSORS in student.snapshot(encoders).report.text


@pytest.mark.parametrize(
    "text", ["lea@S1.fr", "`@S1`", "[semaine 2](https://a.example)", "[@S1; @S2]", "le béton (S3)", "```\n(@S1)\n```"]
)
def test_what_may_be_something_else_is_left(text):
    assert with_usual_citations(text) == text


def test_several_weeks_in_one_spelling():
    assert with_usual_citations("Oui (@S1, @S4-5) [semaines 2 à 3 et 9].") == "Oui [@S1; @S4; @S5] [@S2; @S3; @S9]."
