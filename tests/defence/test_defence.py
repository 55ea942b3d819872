import io
import json
import re
import zipfile

import pptx
import pypdfium2
import pytest
from pptx.util import Pt

from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline
from AgentReact.report.slides import Deck
from AgentReact.session.conversation import open_conversation
from AgentReact.session.questions import Approval, Decision
from tests.publish.back.word import picture
from tests.publish.reading import plain
from tests.publish.test_pages import screenshot
from tests.servers import call, text_of
from tests.session.test_headless import ScriptedFrontEnd, opened
from tests.student import PESTS, ROOT, SENSORS, TIMERS

YIELD = "Le rendement réel des tomates est de 71 % [@S3]."
REPORT = "## Introduction\n\nLa serre abrite 1 200 plants de tomates [@S1].\n\n"
REPORT += f"## Arrosage\n\n{SENSORS} {TIMERS}\n\n{PESTS}\n\n## Conclusion\n\n{YIELD}\n"
TALK = f"""# Soutenance de 3 minutes

> Bonjour.

## Six sondes suivent l'humidité

- Des sondes reliées à Grafana [@S1]

> {SENSORS}

## Le rendement est corrigé

**71 %** de rendement réel [@S3]

> {YIELD}

# Réserve

## Les pucerons ont disparu

- Des coccinelles dans le tunnel nord [@S3]
"""
FIGURES = r"""
## Un tableau

Tableau : Le rendement

| Semaine | =1+1 |
| --- | --- |
| 3 | 71 % [@S3] |

## Un graphique

- <b>3*4*5</b> & #eval("x") vaut $\frac{a}{b}$

```mermaid
xychart-beta
  x-axis ["=SUM(A1)", "réel"]
  bar [62, 71]
```

## Un schéma et une photo

```mermaid
flowchart LR
  A["Sonde"] --> B["Grafana"]
```

![La serre](images/serre.png)
"""
LAYOUTS = """
## Le plan

1. La serre
2. Les sondes

## Deux choix

- **Rainbird** : le moins cher [@S2]
- **Netafim** : trop cher [@S2]

## La question

Comment arroser moins ?

## Merci de votre attention
"""


@pytest.fixture
def student(student):
    student.save("rapport/rapport.md", REPORT)
    return student


def slides(student):
    return list(pptx.Presentation(student.root / "rapport/soutenance.pptx").slides)


def shown(slide):
    return plain(" ".join(one.text or "" for one in slide.element.iter("{*}t")))


def pages(student):
    return [
        " ".join(plain(one.get_textpage().get_text_bounded()).split())
        for one in pypdfium2.PdfDocument(student.root / "rapport/soutenance.pdf")
    ]


def with_a_talk(student, text=TALK):
    student.save("rapport/soutenance.md", text)
    run = student.run("defence", "--yes")
    assert run.status == 0, run.text
    return run


def test_with_no_report_it_says_what_to_do_first(newcomer):
    for command in ("defence", "rehearse"):
        run = newcomer.run(command)
        assert run.status == 1 and "rédige mon rapport" in run.err


def test_with_no_model_the_talk_is_a_frame_that_states_nothing(intern):
    for name in ("rapport/rapport.md", "complements.md"):
        intern.save(name, (ROOT / "benchmarks/data/true_report" / name.rpartition("/")[2]).read_bytes())
    run = intern.run("defence", "--yes", "--minutes", "8")
    deck, questions = Deck(intern.read("rapport/soutenance.md")), intern.read("rapport/questions.md")
    missions = [part.title for part in Outline(intern.report).top_parts if part.kind == Kind.MISSION]
    titles = [slide.title for slide in deck.talk]
    assert missions and [title for title in dict.fromkeys(titles) if title in missions] == missions
    assert titles[1:3] == ["La problématique", "Le plan"] and deck.minutes == 8 and deck.spoken_minutes == 0
    assert deck.text.count("[À compléter") >= 3 * len(missions) and "un cadre" in run.out and "Écarts" not in run.out
    assert len(slides(intern)) == len(pages(intern)) >= len(deck.slides)
    assert "fait vous-même" in questions and all(mission in questions for mission in missions)


def test_the_frame_holds_each_missions_tables_and_figures(student):
    student.save("rapport/images/serre.png", picture("green"))
    student.save(
        "rapport/rapport.md", REPORT.replace("## Conclusion", FIGURES.replace("## ", "### ") + "\n## Conclusion")
    )
    student.run("defence", "--yes")
    talk = student.read("rapport/soutenance.md")
    assert all(held in talk for held in ("Tableau : Le rendement", "bar [62, 71]", "flowchart LR", "images/serre.png"))


def test_nothing_is_written_without_approval(student):
    assert student.run("defence", answers=["n", "n"]).status == 0
    assert not list(student.root.glob("rapport/[sq]*"))
    assert student.run("defence", answers=["o"]).status == 3
    assert student.run("defence", answers=["o"]).status == 0 and slides(student)


def test_an_edited_talk_is_rendered_checked_and_kept(student):
    run = with_a_talk(
        student, text := TALK.replace("**71 %** de rendement réel", "Le rendement réel des tomates est de 17 %")
    )
    assert student.read("rapport/soutenance.md") == text and "17 %" in run.out and "Écarts" in run.out
    assert "17 %" in shown(slides(student)[2]) and "[@" not in " ".join(pages(student))
    assert "minutes sur 3" in run.out


def test_the_pptx_can_be_edited(student):
    student.save("rapport/images/serre.png", picture("green"))
    with_a_talk(student, TALK.replace("\n# Réserve", f"{FIGURES}\n# Réserve"))
    made = slides(student)
    assert all(one.shapes.title.text for one in made)
    assert all("sldNum" in one.element.xml and 'lang="fr-FR"' in one.element.xml for one in made[1:])
    assert [one.is_placeholder for one in made[1].shapes] == [True] * 4
    table, chart = (
        next(one for one in made[at].shapes if getattr(one, name, False))
        for at, name in ((3, "has_table"), (4, "has_chart"))
    )
    assert table.table.cell(0, 1).text == "=1+1" and chart.chart.plots[0].series[0].values == (62, 71)
    workbook = zipfile.ZipFile(io.BytesIO(chart.chart.part.chart_workbook.xlsx_part.blob))
    assert b"<f>" not in workbook.read("xl/worksheets/sheet1.xml")
    for text in (shown(made[4]), pages(student)[4]):
        assert '<b>3*4*5</b> & #eval("x") vaut a/b' in text
    assert [sum(one.shape_type == 13 for one in made[at].shapes) for at in (5, 6)] == [1, 1]


def test_what_does_not_fit_goes_on_to_another_slide(student):
    lines = [f"- Voici la ligne {number}, qui est assez longue pour prendre de la place" for number in range(40)]
    run = with_a_talk(student, "## Trop\n\n" + "\n".join(lines))
    assert "ne tient pas" in run.out and " ".join(pages(student)).count("Voici la ligne") == 40
    for page in pypdfium2.PdfDocument(student.root / "rapport/soutenance.pdf"):
        assert "Voici" not in page.get_textpage().get_text_bounded(0, 0, 960, 45)


def test_an_edited_pptx_is_set_aside(student):
    with_a_talk(student)
    file = pptx.Presentation(path := student.root / "rapport/soutenance.pptx")
    file.slides[1].shapes.title.text = "À moi"
    file.save(path)
    edited = path.read_bytes()
    assert "soutenance.modifie-1.pptx" in student.run("defence", "--yes").out
    assert (student.root / "rapport/soutenance.modifie-1.pptx").read_bytes() == edited


def test_the_schools_template(student):
    template = pptx.Presentation()
    template.slides.add_slide(template.slide_layouts[0]).shapes.title.text = "Diapositive d'exemple"
    template.slide_layouts[1].name = "Contenu de l'école"
    template.save(student.root / "ecole.pptx")
    student.save("stage.toml", '[soutenance]\nmodele = "ecole.pptx"')
    with_a_talk(student)
    made = slides(student)
    assert len(made) == 4 and made[1].slide_layout.name == "Contenu de l'école"
    assert all(one.left + one.width <= Pt(720) for slide in made for one in slide.shapes)
    student.save("ecole.pptx", "abîmé")
    assert "illisible" in student.run("defence", "--yes").err


def test_a_confidential_term_stays_masked(student):
    student.save("stage.toml", '[stage]\ntitre = "Le projet Grafana"\n[confidentialite]\ntermes = ["Grafana"]')
    with_a_talk(student)
    with zipfile.ZipFile(student.root / "rapport/soutenance.pptx") as file:
        assert not any(b"Grafana" in file.read(name) for name in file.namelist())
    assert "Grafana" not in " ".join(pages(student)) + student.read("rapport/questions.md")


def test_status_names_the_slides_that_the_report_has_outdated(student):
    with_a_talk(student)
    assert "a changé depuis" not in student.run("status").out
    student.save("rapport/rapport.md", REPORT.replace("71 %", "72 %"))
    assert "diapositives : 3 (Le rendement est corrigé)." in student.run("status").out
    with_a_talk(student, TALK.replace("71 %", "72 %"))
    assert "a changé depuis" not in student.run("status").out


def test_slides_are_moved_removed_and_restored(student):
    with_a_talk(student)
    student.run("--yes", answers=["Déplace la diapo 3 avant la 2", "Supprime la diapo 3"])
    assert [one.title for one in Deck(student.read("rapport/soutenance.md")).talk] == ["", "Le rendement est corrigé"]
    assert len(slides(student)) == 3
    student.run(answers=["/undo", "/undo"])
    assert student.read("rapport/soutenance.md") == TALK and student.report == REPORT


def test_a_model_takes_five_calls_at_most_and_is_checked(student, chat):
    asked = [
        {
            "question": "Pourquoi abandonner Rainbird ?",
            "sources": ["qui tombe en panne avec l'humidité", "Il a brûlé."],
        },
        {"question": "Pourquoi Thales vous a-t-il versé 9000 euros ?"},
    ]
    chat.script(json.dumps(asked), role="jury")
    wrong = TALK.replace(f"> {YIELD}", "> Le rendement réel des tomates est de 29 % [@S3].")
    chat.script(wrong, wrong.replace("Bonjour.", "Bonjour à tous."), role="slides")
    chat.script(
        lambda request: json.dumps(
            {"Soutenance": [{"number": re.search(r"(\d+)\. « Le rendement réel", str(request))[1], "text": YIELD}]}
        ),
        role="mend",
    )
    run = student.run("--yes", "--prompt", "Prépare ma soutenance de 3 minutes")
    calls = [one for one in chat.requests if one not in chat.of("preparation")]
    assert run.status == 0 and len(calls) == 5 and not chat.of("agent")
    assert "il en faut 390" in str(chat.of("slides")[1]) and "Bonjour à tous." in student.read("rapport/soutenance.md")
    talk, questions = student.read("rapport/soutenance.md"), student.read("rapport/questions.md")
    assert (
        "29 %" not in talk
        and "## Six sondes suivent" in talk
        and "Thales" not in questions
        and "brûlé" not in questions
    )
    assert (
        "## 1. Pourquoi abandonner Rainbird ?\n\n- On abandonne Rainbird, qui tombe en panne avec l'humidité [@S3]."
        in questions
    )


def test_an_unusable_reply_gives_the_frame(student, chat):
    run = student.run("defence", "--yes")
    assert "pas rendu" in run.err and "À compléter" in student.read("rapport/soutenance.md")
    assert not chat.of("preparation")


def test_the_agent_hands_the_defence_over_with_its_tool(student, chat):
    chat.script(call("prepare_defence", minutes=3))
    chat.script(TALK, role="slides")
    run = student.run("--yes", "--prompt", "Je voudrais des diapos pour l'oral, trois minutes")
    assert run.status == 0 and "Six sondes suivent" in shown(slides(student)[1]) and len(chat.of("agent")) == 1


@pytest.mark.parametrize("mode", ["agent", "guided"])
def test_a_model_revises_a_slide(student, chat, mode):
    with_a_talk(student)
    chat.script(call("prepare_defence", instruction="Diapo 2 : un titre sans chiffre"))
    chat.script('{"action": "defence", "changes_slides": true}', role="order")
    chat.script(TALK.replace("Six sondes suivent", "Des sondes suivent"), role="slides")
    run = student.run("--prompt", "Diapo 2 : un titre sans chiffre", answers=["o"], LLM_MODE=mode, LLM_SIZE="large")
    assert "{+Des+}" in run.out and "Des sondes suivent" in shown(slides(student)[1])


def test_a_message_that_names_the_defence_is_still_the_agents(student, chat):
    student.run("--yes", "--prompt", "Ajoute la date de soutenance dans l'introduction")
    assert "date de soutenance" in chat.seen("agent") and not list(student.root.glob("rapport/soutenance*"))


@pytest.mark.parametrize(
    "request_",
    ["Mets à jour la diapo 2", "La diapo 2 doit durer 5 minutes", "Ma soutenance est dans 30 minutes, aide-moi"],
)
def test_only_a_request_for_the_whole_talk_replaces_it(student, request_):
    with_a_talk(student)
    student.run("--yes", "--prompt", request_)
    assert student.read("rapport/soutenance.md") == TALK


def test_a_term_is_masked_as_it_is_shown_and_the_file_keeps_it(student):
    student.save("stage.toml", '[confidentialite]\ntermes = ["Moulin Bertaud"]')
    drawn = '```mermaid\nflowchart LR\n  A["Moulin<br/>Bertaud"] --> B["Four"]\n```'
    with_a_talk(student, f"## Un\n\n## Le **Moulin** Bertaud\n\n{drawn}\n\n> Elle vient du Moulin\n> Bertaud.\n")
    student.run("--yes", "--prompt", "Supprime la diapo 2")
    assert student.read("rapport/soutenance.md").startswith("## Le **Moulin** Bertaud")
    assert "Bertaud" not in " ".join(pages(student)) + slides(student)[1].notes_slide.notes_text_frame.text
    assert "Four" in pages(student)[1]


def test_a_number_is_the_one_that_is_printed(student):
    student.save("rapport/images/serre.png", picture("green"))
    with_a_talk(student, "## A\n\n![Un](images/serre.png)\n\n![Deux](images/serre.png)\n\n# B\n\n## C\n")
    student.run("--yes", "--prompt", "Supprime la diapo 4")
    assert [one.title for one in Deck(student.read("rapport/soutenance.md")).talk] == ["", "A", "C"]


def test_a_private_comment_in_a_table_reaches_no_slide(student):
    with_a_talk(student, TALK + FIGURES.replace("71 % [@S3] |", "71 % [@S3] <!-- pas sûr --> |"))
    seen = " ".join([*map(shown, slides(student)), *pages(student)])
    assert "=1+1" in seen and "pas sûr" not in seen


def test_the_workbook_of_a_chart_bears_no_date(student):
    """The same slides must give the same bytes."""
    with_a_talk(student, TALK + FIGURES)
    (chart,) = [
        shape.chart for slide in slides(student) for shape in slide.shapes if getattr(shape, "has_chart", False)
    ]
    workbook = zipfile.ZipFile(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob))
    assert re.findall(r"\d{4}(?=-\d\d-\d\dT)", workbook.read("docProps/core.xml").decode()) == ["2000", "2000"]


def test_each_shape_of_text_has_its_layout_and_the_logos_are_on_every_slide(student):
    student.save("rapport/images/logo.png", picture("blue"))
    student.save("stage.toml", '[stage]\netudiant = "Léa Martin"\nlogos = ["images/logo.png"]\n')
    with_a_talk(student, f"# Soutenance\n{LAYOUTS}")
    cover, outline, cards, statement, closing = slides(student)

    def filled(slide):
        return [shape.text_frame.text for shape in slide.shapes if shape.element.xpath("p:spPr/a:solidFill")]

    assert filled(outline) == ["1", "2"] and filled(cards) == ["Rainbird\nle moins cher", "Netafim\ntrop cher"]
    assert len(cards.element.xpath(".//p:sp[p:spPr/a:solidFill]//a:noAutofit")) == 2
    assert len(filled(statement)) == 1 and closing.slide_layout == cover.slide_layout and "Léa Martin" in shown(closing)
    assert all(slide.element.xpath(".//p:pic") for slide in slides(student))
    assert "Rainbird le moins cher Netafim trop cher" in pages(student)[2]


def test_a_picture_with_small_text_takes_the_slides_width(student):
    student.save("rapport/images/ecran.png", screenshot(1800, 700))
    with_a_talk(student, "# Soutenance\n\n## Le tableau de bord\n\n- Six sondes\n\n![](images/ecran.png)\n")
    (shape,) = (shape for shape in slides(student)[1].shapes if shape.element.tag.endswith("pic"))
    assert shape.width > Pt(800)


def test_keynote_is_told_of_the_notes_master(student):
    with_a_talk(student)
    tags = [node.tag.rpartition("}")[2] for node in pptx.Presentation(student.root / "rapport/soutenance.pptx").element]
    assert tags[:2] == ["sldMasterIdLst", "notesMasterIdLst"]


def test_a_models_talk_gets_an_outline_and_a_closing_and_is_approved_a_few_slides_at_a_time(student, chat, monkeypatch):
    talk = "> Bonjour.\n\n" + "".join(
        f"## Les sondes, vue {at}\n\n- {SENSORS}\n\n> {SENSORS}\n\n" for at in "ABCDEFGHIJKLM"
    )
    revised = []

    def revision(request):
        revised.append(text_of(request["messages"][-1]))
        return revised[0].partition("Soutenance actuelle :")[2].partition("</donnees>")[0].replace("vue E", "plan E")

    chat.script(talk, talk, revision, role="slides")
    accept, drop = Decision("accept"), Decision("refuse")
    front_end = ScriptedFrontEnd(accept, accept, Decision("refuse", "pas « vue » pour E"), accept, drop)
    with open_conversation(opened(student, front_end, monkeypatch), prepares=False) as conversation:
        conversation.resume()
        conversation.prepare_defence(3)
    batches = [question.payload.text for question in front_end.asked if isinstance(question, Approval)][1:]
    assert all(text.count("## ") <= 4 for text in batches) and "".join(batches).count("vue A") == 1
    titles = [slide.title.rpartition(", ")[2] for slide in Deck(student.read("rapport/soutenance.md")).talk]
    assert titles[1:] == [
        "Le plan",
        "vue A",
        "vue B",
        "vue C",
        "vue D",
        "plan E",
        "vue F",
        "vue K",
        "vue L",
        "vue M",
        "Merci de votre attention",
    ]
