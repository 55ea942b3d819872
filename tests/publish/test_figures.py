import io
import re
import zipfile

import pytest
from PIL import Image

from AgentReact.publish.drawing.diagrams import draw
from AgentReact.report.figures.diagrams import read_diagram
from AgentReact.report.layout import Layout
from tests.publish.reading import exported, flowing, word
from tests.servers import call, write
from tests.student import PESTS, SENSORS

FLOW = 'flowchart LR\n  A["Sondes d\'humidité"] --> B["Grafana"]'
BARS = 'xychart-beta\n  x-axis ["Estimé", "Réel"]\n  y-axis "Rendement (%)" 60 --> 75\n  bar [62, 71]'
BROKEN = "flowchart LR\n  A -->"
KINDS = [
    FLOW,
    BARS,
    "sequenceDiagram\n  Sonde->>Grafana: mesure",
    "erDiagram\n  SERRE ||--o{ SONDE : abrite",
    "stateDiagram-v2\n  Sec --> Arrosé",
    'pie\n  "Tomates" : 3\n  "Poivrons" : 1',
]


def diagram(caption, source):
    return f"Figure : {caption}\n\n```mermaid\n{source}\n```\n\n"


def test_each_kind_is_drawn_sharp_in_both_files(student):
    exported(student, "## Un\n\n" + "".join(diagram(f"Vue {at}", one) for at, one in enumerate(KINDS)))
    pdf, _ = flowing(student)
    assert all(text in pdf for text in ("Sondes d'humidité", "Rendement (%)", "mesure", "abrite", "Figure 6 – Vue 5"))
    assert "flowchart" not in pdf
    document = word(student)
    assert len(document.inline_shapes) == len(KINDS)
    for shape in document.inline_shapes:
        data = document.part.related_parts[shape._inline.xpath(".//a:blip/@r:embed")[0]].blob
        assert Image.open(io.BytesIO(data)).width / shape.width.inches > 240


def test_bars_start_at_zero_whatever_the_writer_asked():
    svg = draw(BARS, Layout(), "fr")[0].data.decode()
    low, high = (float(one) for one in re.findall(r'height="([\d.]+)"', svg) if float(one) > 5)
    assert low / high == pytest.approx(62 / 71, abs=0.005)


def test_a_long_chain_is_turned_to_stay_legible():
    chain = "flowchart LR\n" + " --> ".join(f'N{at}["Une étape du tri {at}"]' for at in range(8))
    picture, is_legible = draw(chain, Layout(), "fr")
    assert is_legible and picture.height > picture.width


def test_a_broken_diagram_is_a_warning_and_a_place(student):
    run = exported(student, f"## Un\n\n{diagram('Le circuit', BROKEN)}La suite.")
    assert "Ligne 5 : ce schéma ne peut pas être dessiné" in run.out
    assert all("schéma à corriger" in text and "La suite." in text for text in flowing(student))
    assert "ne peut pas être dessiné" in student.run("check", "--json").json["form"][0]["message"]


def test_a_broken_diagram_goes_back_to_its_writer_and_is_shown_drawn(student, chat):
    draft = f"{SENSORS} Voir la figure [#circuit].\n\n{diagram('Le circuit [@S1]', BROKEN)}"

    def mend(request):
        number = re.search(r"(\d+)\. «", request["messages"][-1]["content"])[1]
        return call("mend_sentences", title="Un", fixes=[{"number": int(number), "text": FLOW}])

    chat.script(write("Un", draft), mend)
    run = student.ask("o")
    assert "ne peut pas être dessiné" in chat.results(1)[0]
    assert re.search(r"│ *Sondes d'humidité *[├│]", run.out) and "flowchart" not in run.out
    assert f"```mermaid\n{FLOW}\n```" in student.report


@pytest.mark.parametrize(
    ("source", "fault"),
    [(BARS, ""), (BARS.replace("71]", "83]"), "83"), (FLOW, ""), (FLOW.replace("Grafana", "InfluxDB"), "InfluxDB")],
)
def test_labels_and_values_are_checked(student, source, fault):
    student.save("rapport/rapport.md", "## Un\n\n" + diagram("Les mesures [@S1; @S2; @S3]", source))
    messages = [one["message"] for one in student.run("check", "--json").json["findings"]]
    assert len(messages) == bool(fault) and fault in "".join(messages)


def test_numbers_follow_the_parts_when_they_move(student):
    first = f"## Sondes\n\nVoir [#circuit], la partie [#Récolte] et [#relevés].\n\n{diagram('Le circuit', FLOW)}"
    second = f"## Récolte\n\nLa figure 7 compare.\n\n{diagram('Le rendement', BARS).replace('Figure', 'Figure 7')}"
    annexes = "## Annexes\n\n### Plans\n\nRien.\n\n### Relevés\n\nRien.\n"
    for text, (one, other) in ((first + second, (1, 2)), (second + first, (2, 1))):
        run = exported(student, text + annexes)
        for shown in flowing(student):
            assert f"Voir figure {one}, la partie {other} et annexe B." in shown
            assert f"La figure {other} compare." in shown and f"Figure {other} – Le rendement" in shown
        assert run.out.count("n'a aucun renvoi") == 1 and "[#Plans]" in run.out
    assert "REF _Ref" in word(student).element.xml


def test_a_reference_to_nothing_is_a_visible_gap(student):
    assert "[#absente] ne désigne pas" in exported(student, "## Un\n\nVoir [#absente].").out
    assert all("À compléter : renvoi vers" in text for text in flowing(student))


def test_a_place_is_left_for_a_screenshot(student):
    exported(student, "## Un\n\nFigure : Le tableau de bord\n\n[À compléter : capture de Grafana]")
    assert all("capture de Grafana] Figure 1 – Le tableau de bord" in text for text in flowing(student))


def test_formulas_and_footnotes_are_words_own(student):
    first = "## Un\n\nLe débit $q = \\frac{V}{t}$ coûte 5 $ ou 7 $[^1].\n\n$$\\sqrt{x^2}$$\n\n[^1]: Mesuré au seau.\n\n"
    run = exported(student, first + "## Deux\n\nEncore[^1], et $\\frac{a$.\n\n[^1]: Une autre note.")
    with zipfile.ZipFile(student.root / "rapport/rapport.docx") as archive:
        body, notes = (archive.read(f"word/{name}.xml").decode() for name in ("document", "footnotes"))
    assert "<m:f>" in body and "<m:oMathPara" in body and body.count("<w:footnoteReference ") == 2
    assert "Mesuré au seau." in notes and "Une autre note." in notes
    assert all("coûte 5 $ ou 7 $" in text and "$\\frac{a$" in text for text in flowing(student))
    assert run.out.count("Formule illisible") == 1


def test_a_picture_outside_is_copied_only_with_consent(student, chat, tmp_path):
    Image.new("RGB", (30, 20)).save(outside := tmp_path / "Ma capture.png")
    student.save("rapport/rapport.md", f"## Serre\n\n{SENSORS}\n")
    request = f"Ajoute {outside} à la partie 1"
    student.run("--prompt", request, answers=["n"])
    assert not (student.root / "rapport/images").exists()
    student.run("--prompt", request, answers=["o"])
    assert "Ajoute images/ma-capture.png à la partie 1" in chat.seen("agent")
    assert (student.root / "rapport/images/ma-capture.png").read_bytes() == outside.read_bytes()


def test_the_writer_is_offered_a_weeks_picture_by_its_words(student, chat):
    Image.new("RGB", (300, 200), "green").save(student.workspace.notes / "tunnel.png")
    student.note("semaine_4.md", "# Semaine 4\n\nJ'ai bâché le tunnel nord.\n\n![Le tunnel bâché](tunnel.png)\n")
    chat.script(call("propose_plan", sections=[{"title": "Serre", "weeks": [1, 2, 3, 4]}]))
    student.ask("o")
    assert "documents_projet/tunnel.png (semaine 4), légende dans les notes : Le tunnel bâché" in chat.seen("agent")
    assert "base64" not in chat.seen()


@pytest.mark.parametrize("opening", ["gantt", "gantt\n  dateFormat YYYY-MM-DD\n  section Réel"])
def test_a_schedule_of_ones_own_has_its_dates_and_takes_the_place_of_the_computed_one(student, opening):
    schedule = f"{opening}\n  Sondes : 2025-03-03, 2025-03-07\n  Essais : 2025-03-10, 2025-03-21"
    assert read_diagram(schedule).statements[1].endswith("du 10/03/2025 au 21/03/2025")
    exported(student, f"## Un\n\n{SENSORS}\n\n{diagram('Le planning', schedule)}## Deux\n\n{PESTS}")
    assert "Essais" in flowing(student)[0] and "Planning du stage" not in flowing(student)[0]


def test_the_computed_schedule_shows_the_work_and_its_title_names_no_absent_table(student):
    exported(student, f"## La serre\n\n### Poser les sondes\n\n{SENSORS}\n\n### Chasser les pucerons\n\n{PESTS}")
    (table,) = word(student).tables
    assert [cell.text for cell in table.columns[0].cells[1:]] == ["Poser les sondes", "Chasser les pucerons"]
    assert all("Planning du stage" in text and "outils" not in text for text in flowing(student))
