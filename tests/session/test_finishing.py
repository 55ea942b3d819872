"""From an accepted text to the pages that were asked for, and the one list of what is left."""

import json
import re

import pytest

from AgentReact.report.plan.sections import Section, write_plan
from AgentReact.session import questions
from AgentReact.session.exporting import export_report
from tests.publish.back.word import picture
from tests.publish.reading import pdf_pages, word
from tests.publish.test_pages import prose
from tests.servers import call, together
from tests.session.test_headless import ScriptedFrontEnd, opened

TITLES = ["Introduction", "Les sondes", "Les programmateurs", "Les pucerons", "Conclusion"]
REPORT = "".join(f"## {title}\n\n" + "".join(f"{prose(110, at)}\n\n" for at in range(14)) for title in TITLES)


class Agreeable(ScriptedFrontEnd):
    def ask(self, question):
        if not isinstance(question, questions.Confirm):
            return super().ask(question)
        self.asked.append(question)
        return True


@pytest.fixture
def student(student):
    student.save("rapport/rapport.md", REPORT)
    return student


def body_pages(student):
    """Counted in the PDF itself."""
    pages = pdf_pages(student)
    first = next(number for number, page in enumerate(pages) if re.search(r"(?m)^Introduction$", page))
    return (
        next(number for number, page in enumerate(pages) if re.search(r"(?m)^Glossaire$|^Note sur la rédaction$", page))
        - first
    )


def told(text):
    return {int(count) for count in re.findall(r"(\d+) pages(?: sur \d+ demandées)?, de l'introduction", text)}


def test_status_export_and_the_writer_are_told_the_pdfs_own_count(student, chat):
    texts = [student.run("export").out, student.run("status").out]
    student.inquire()
    assert told(texts[0]) == told(texts[1]) == told(chat.seen("agent")) == {body_pages(student)}
    assert "Couverture à compléter" in chat.seen("agent")


def test_status_and_export_list_the_same_things_to_do(student):
    student.save("stage.toml", "[rapport]\npages = 40\n")
    student.save("rapport/rapport.md", REPORT + "[À compléter : la suite]\n\n![Perdue](perdue.png)\n")
    status, export = (re.findall(r"(?m)^- .*", student.run(command).out) for command in ("status", "export"))
    assert status == export
    assert all(
        words in " ".join(status) for words in ("la suite", "perdue.png", "Couverture", "fais-en 40", "Semaines non")
    )


@pytest.mark.parametrize("asked", [10, 12, 13])
def test_one_phrase_gives_the_pages_and_the_files_with_no_model(student, asked):
    run = student.run("--prompt", f"Fais-en {asked} pages, prêt à rendre", answers=["o"])
    assert abs(body_pages(student) - asked) <= 1 and student.report == REPORT and "Écrit :" in run.out


def test_a_refused_layout_changes_nothing(student):
    student.run("--prompt", "fais-en 10 pages", answers=["n"])
    assert not student.workspace.stage.exists() and student.report == REPORT


def test_the_agent_changes_the_layout_but_never_what_the_school_imposes(student, chat):
    student.note("consignes.txt", "Le rapport sera rédigé en police Arial, taille 12, interligne 1,5.")
    student.run("rules", "--yes", "--offline")
    chat.script(
        call("set_layout", settings=["interligne = 1.0"]),
        call("set_layout", settings=["termes = []"]),
        together(call("set_layout", pages=8, settings=["sommaire = false"]), call("export_files")),
    )
    student.inquire("o")
    forbidden, unknown, done, _ = chat.results()
    assert "L'école en décide autrement" in forbidden and "réglage inconnu" in unknown and "il reste à retirer" in done
    export = student.notes.stage.export
    assert (export.interligne, export.taille, export.sommaire) == (1.5, 12, False)
    assert "Sommaire" not in "".join(pdf_pages(student))


def test_a_guided_model_shortens_only_what_the_layout_cannot_take(student, chat):
    chat.script(json.dumps({"action": "layout", "pages": 6}), role="order")
    chat.defaults["sections"] = "".join(f"## {title}\n\n{prose(300)}\n\n" for title in TITLES)
    student.run("--yes", "--prompt", "Il me faut six pages.", LLM_MODE="guided")
    assert "Ramène cette partie" in chat.seen("sections") and abs(body_pages(student) - 6) <= 1


def test_a_report_that_is_far_too_short_is_developed_and_not_filled_with_page_breaks(student, chat):
    student.save("rapport/rapport.md", "".join(f"## {title}\n\n{prose(60)}\n\n" for title in TITLES))
    write_plan(student.workspace, [Section(title=title, words=700) for title in TITLES])
    student.run("--yes", "--prompt", "Fais-en 8 pages.", LLM_MODE="guided")
    assert "environ 700 mots, avec des faits" in chat.seen("sections")
    assert not student.notes.stage.export.has("sauts_de_page")


def test_export_offers_the_logos_and_the_layout_once(student, monkeypatch):
    student.note("images/logoEcole.png", picture("blue"))
    student.note("images/logout.png", picture("red"))
    student.save("stage.toml", "[rapport]\npages = 10\n")
    session = opened(student, front_end := Agreeable(), monkeypatch)
    for _ in range(2):
        export_report(session)
    assert len(front_end.asked) == 2 and abs(body_pages(student) - 10) <= 1
    assert student.notes.stage.stage.logos == ["documents_projet/images/logoEcole.png"] and word(student).inline_shapes


def test_what_was_refused_is_not_offered_again(student, monkeypatch):
    student.note("logo.png", picture("blue"))
    student.save("stage.toml", "[rapport]\npages = 10\n")
    session = opened(student, front_end := ScriptedFrontEnd(), monkeypatch)
    for _ in range(2):
        export_report(session)
    assert len(front_end.asked) == 2 and body_pages(student) > 11
