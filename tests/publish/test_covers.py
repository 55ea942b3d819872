"""A school's cover never keeps a former student's lines."""

import io
import json

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from AgentReact.session.exporting import export_report
from AgentReact.session.previews import preview
from AgentReact.session.school_cover import ask_about_the_cover
from tests.publish.reading import flowing, word
from tests.publish.test_pages import photo
from tests.publish.test_templates import with_template
from tests.session.test_headless import ScriptedFrontEnd, opened

FORMER = ["Institut du Val", "Sécher les prunes au soleil", "Hugo Perrin", "Chez Fruits du Lot, en mai 2019"]
FORMER += ["Tutrice : Mme Aubry"]


def cover(*lines):
    template = docx.Document()
    for line in lines:
        template.add_paragraph(line)
    return template


def keeps_nothing_of_theirs(student):
    return not any(words in text for text in flowing(student) for words in ("prunes", "Perrin", "Lot", "Aubry"))


def test_with_nobody_to_ask_ours_is_used_and_the_lines_are_named(student):
    run = with_template(student, cover(*FORMER))
    assert keeps_nothing_of_theirs(student) and "« Hugo Perrin »" in run.out
    assert all("Arroser mieux" in text for text in flowing(student))


def test_a_model_says_what_each_line_is_and_may_add_no_word(student, chat):
    with_template(student, cover(*FORMER))
    changes = {2: "{titre}", 3: "{etudiant}", 4: "Chez {entreprise}", 5: "Tutrice : {tuteur_entreprise}"}
    reply = [{"ligne": number, "texte": text} for number, text in (changes | {1: "Université de Paris"}).items()]
    chat.script(json.dumps(reply), role="cover")
    student.run("rules", "--yes")
    student.run("export")
    assert keeps_nothing_of_theirs(student)
    for text in flowing(student):
        assert text.startswith("Institut du Val Arroser mieux Léa Martin Chez Verdana Tutrice : Nadia Roux")


class Answering(ScriptedFrontEnd):
    def ask(self, question):
        self.asked.append(question)
        return question.labels.index(self.decisions.pop(0))


def test_or_else_the_student_does_once(student, monkeypatch):
    with_template(student, cover(*FORMER))
    session = opened(student, Answering("Mon titre", "Mon nom", "L'effacer"), monkeypatch)
    for _ in range(2):
        export_report(session)
    assert keeps_nothing_of_theirs(student)
    assert all(
        text.startswith("Institut du Val Arroser mieux Léa Martin Tutrice : Nadia Roux") for text in flowing(student)
    )


@pytest.mark.parametrize("kind", ["Projet de fin d'année", "Immersion professionnelle"])
def test_a_lone_page_is_a_cover_whatever_it_calls_the_report(student, kind):
    with_template(student, cover("Institut du Val", kind, "[Titre]", "Présenté par :"))
    assert all(f"{kind} Arroser mieux Présenté par : Léa Martin" in text for text in flowing(student))


def test_a_template_with_no_cover_is_said_to_have_none(student):
    assert "pas trouvé de page de garde" in with_template(student, cover("Du texte. " * 200)).out


def test_words_own_cover_fields_do_not_come_back_and_its_frame_stays_on_it(student):
    template = cover("Institut du Val", "Rapport de stage")
    binding = '<w:showingPlcHdr/><w:dataBinding w:xpath="/a/b" w:storeItemID="{0}"/>'
    content = "<w:p><w:r><w:t>[Titre du document]</w:t></w:r></w:p>"
    body = template.element.body
    body.sectPr.addprevious(
        parse_xml(f"<w:sdt {nsdecls('w')}><w:sdtPr>{binding}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>")
    )
    body.sectPr.append(parse_xml(f"<w:pgBorders {nsdecls('w')}/>"))
    with_template(student, template)
    written = word(student).element.body
    assert "Arroser mieux" in flowing(student)[1] and not written.xpath(".//w:dataBinding | .//w:showingPlcHdr")
    assert written.xpath("w:p//w:pgBorders") and not written.xpath("w:sectPr/w:pgBorders")


def test_a_former_title_does_not_stay_in_the_running_header(student):
    template = cover("Institut du Val", "Sujet : Sécher les prunes au soleil", "Réalisé par : Hugo Perrin")
    template.sections[0].header.paragraphs[0].text = "SÉCHER LES PRUNES AU SOLEIL – Hugo Perrin – Fruits du Lot"
    with_template(student, template)
    headers = " ".join(line.text for section in word(student).sections for line in section.header.paragraphs)
    assert "Arroser mieux" in headers and "PRUNES" not in headers + flowing(student)[1]
    assert "Perrin" not in headers and "Lot" not in headers


def test_the_cover_is_the_first_page_that_has_words_as_word_last_showed_it(student):
    template = docx.Document()
    template.add_page_break()
    for line in ("Institut du Val", "Rapport de stage", "Titre : …", "Nom : …"):
        template.add_paragraph(line)
    template.add_paragraph("Un mot pour Hugo").runs[0]._r.insert(
        0, parse_xml(f"<w:lastRenderedPageBreak {nsdecls('w')}/>")
    )
    with_template(student, template)
    assert all(text.startswith("Institut du Val") and "Hugo" not in text for text in flowing(student))


def test_a_logo_on_the_schools_cover_comes_back_with_no_warning(student):
    template = cover("Institut du Val", "Rapport de stage", "Titre : …")
    template.add_picture(io.BytesIO(photo(80, 60)))
    with_template(student, template)
    returned = word(student)
    returned.paragraphs[-1].add_run(" Vu.")
    returned.save(path := student.root / "retour.docx")
    assert "légende" not in student.run("import", str(path), "--yes").text


def test_the_pages_follow_what_was_said_of_the_cover(student, monkeypatch):
    with_template(student, cover(*FORMER))
    session = opened(student, Answering("Mon titre", "Mon nom", "L'effacer"), monkeypatch)
    before = preview(session)
    assert "autre rapport" in str(session.pages().faults)
    ask_about_the_cover(session)
    assert preview(session).key != before.key and "autre rapport" not in str(session.pages().faults)
