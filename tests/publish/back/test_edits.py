"""Each kind of edit comes back, and nothing else moves."""

import io

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import RGBColor
from PIL import Image

from tests.publish.back.word import REPORT, Word, picture, with_an_export


@pytest.fixture
def word(tmp_path):
    return Word(with_an_export(tmp_path))


def becomes(word, *replacements):
    run, expected = word.imported(), REPORT
    assert run.status == 0, run.text
    for old, new in replacements:
        assert expected.count(old) == 1
        expected = expected.replace(old, new)
    assert word.student.report == expected
    return run


def test_an_unedited_export_changes_nothing(word):
    assert "Non repris" not in becomes(word).text


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("installé six", "posé sept", None, None),
        ("montre leur chemin", "décrit leur route", None, None),
        ("Le débit vaut", "Le débit moyen est", None, None),
        ("litres par plant", "litres par plant et par jour", None, None),
        ("donne les chiffres", "réunit les mesures", None, None),
        ("une de rechange", "deux de secours", None, None),
        ("réglé par", "commandé par", None, None),
        ("Mesurer l'humidité", "Suivre l'eau", None, None),
        ("Le plan de la serre", "La carte de la serre", None, None),
        ("Le trajet d'une mesure", "Le trajet d'une donnée", None, None),
        ("La serre en mars", "La serre en avril", None, None),
        ("volume / duree", "volume / temps", None, None),
        ("estimé", "prévu", None, None),
        ("62 %", "63 %", "62 % [@S2]", "63 % [@S2]"),
        ("touché les poivrons", "abîmé les poivrons", None, None),
        ("tunnel sud", "tunnel est", None, None),
        ("Il comprend :", "1. *Tout* [@S9] <!-- x --> $a$ :", None, r"1\. \*Tout\* \[@S9\] <\!-- x --> \$a\$ :"),
        ("Il comprend :", "Il vaut 3*4*5, voir a_b :", None, None),
    ],
)
def test_words_typed_over_others(word, old, new, before, after):
    becomes(word.type_over(old, new), (before or old, after or new))


def test_a_deleted_sentence_takes_its_citation_and_no_other(word):
    word.type_over("J'ai comparé deux programmateurs pour l'arrosage. ", "")
    becomes(word, ("J'ai comparé deux programmateurs pour l'arrosage [@S2]. ", ""), ("[@S2].\nOn", "[@S2]. On"))


def test_a_sentence_keeps_the_citation_that_a_deleted_one_gave_it(word):
    word.type_over(" La serre abrite 1 200 plants de tomates.", "")
    becomes(word, ("tutrice. La serre abrite 1 200 plants de tomates [@S1].", "tutrice [@S1]."))


def test_a_paragraph_cut_in_two_keeps_its_citations(word):
    word.type_over(" Les courbes confirment le rendement.", "").add_after(
        "J'ai installé", "Les courbes confirment le rendement."
    )
    becomes(word, ("chemin. Les courbes", "chemin [@S3].\n\nLes courbes"))


def test_two_paragraphs_joined_keep_their_citations(word):
    word.delete("Le rendement réel").find("Je suis accueillie").add_run(" Le rendement réel des tomates est de 71 %.")
    sentence = "Le rendement réel des tomates est de 71 % [@S3]."
    becomes(word, (f"{sentence}\n\n", ""), ("de tomates [@S1].", f"de tomates [@S1]. {sentence}"))


def test_new_paragraphs_items_and_headings(word):
    word.add_after("Je suis accueillie", "Elle dirige ").add_run("trois personnes").bold = True
    item = word.add_after("un programmateur,", "une pompe.", "List Bullet")
    item._p.pPr.append(parse_xml(word.find("un programmateur,")._p.pPr.numPr.xml))
    word.add_after("Le rendement réel", "Et après ?", "Heading 2")
    becomes(
        word,
        ("de tomates [@S1].\n", "de tomates [@S1].\n\nElle dirige **trois personnes**\n"),
        ("notice).\n", "notice).\n- une pompe.\n"),
        ("71 % [@S3].\n\n", "71 % [@S3].\n\n### Et après ?\n\n"),
    )


def test_a_deleted_paragraph_takes_its_note_and_leaves_a_private_comment(word):
    word.delete("J'ai installé").delete("Le débit vaut").imported()
    report = word.student.report
    assert "outil libre" not in report and "Le débit" not in report and "fabricant" in report
    assert "<!-- vérifier -->" in report and "```mermaid" in report


def test_a_moved_paragraph_keeps_its_own_note(word):
    word.move("J'ai installé", after="Le tableau 1").imported()
    assert (
        "origine.\n\nJ'ai installé six sondes d'humidité et je les ai reliées à **Grafana**[^2] [@S1]."
        in word.student.report
    )
    assert "[@S3].\n\n[^2]: Un outil libre de tableaux de bord.\n\nTableau" in word.student.report
    assert word.student.report.count("outil libre") == 1 and "[^1]: Un fabricant" in word.student.report


def test_rows_and_columns(word):
    table = next(one for one in word.file.tables if one.cell(0, 0).text == "Semaine")
    for cell, text in zip(table.add_row().cells, ("4", "a | b", "prévu"), strict=True):
        cell.text = text
    table._tbl.remove(table.rows[1]._tr)
    becomes(word, ("| 2 | 62 % [@S2] | estimé |\n", ""), ("réel |\n", "réel |\n| 4 | a \\| b | prévu |\n"))
    for row in table.rows:
        row._tr.remove(row._tr.tc_lst[0])
    word.imported()
    assert "| Rendement | Nature |\n| --- | --- |\n| 71 % [@S3] | réel |\n" in word.student.report


def test_edited_and_new_footnotes(word):
    word.edit_notes("fabricant", "vendeur").with_a_note("ma tutrice", "Depuis 2019.")
    becomes(
        word,
        ("fabricant", "vendeur"),
        ("tutrice.", "tutrice[^2]."),
        ("de tomates [@S1].\n", "de tomates [@S1].\n\n[^2]: Depuis 2019.\n"),
    )


def test_a_new_picture_and_one_pasted_over_its_place(word):
    word.add_after("Je suis accueillie", "Figure 9 : L'équipe", "Caption")
    word.add_after("Je suis accueillie", "").add_run().add_picture(io.BytesIO(picture("red")))
    word.find("capture de Grafana").clear().add_run().add_picture(io.BytesIO(picture("blue", "jpeg")))
    word.imported()
    jpeg, png = sorted(word.student.root.glob("rapport/images/word-*"), key=lambda one: one.suffix)
    assert png.read_bytes() == picture("red") and f"![L'équipe](images/{png.name})" in word.student.report
    assert f"Figure : Le tableau de bord\n\n![](images/{jpeg.name}){{width=66%}}\n" in word.student.report


def test_a_picture_that_the_editor_compressed_is_still_ours(word):
    for link in word.file.part.rels.values():
        if link.reltype.endswith("/image"):
            image, file = Image.open(io.BytesIO(link.target_part.blob)), io.BytesIO()
            image.resize((image.width * 3 // 4, image.height * 3 // 4), Image.Resampling.LANCZOS).save(file, "png")
            link.target_part._blob = file.getvalue()
    becomes(word)


def test_emphasis_an_exponent_and_a_formula(word):
    word.run_of("Verdana").italic = True
    word.type_over("1 200", "103").run_of("3", within="La serre abrite").font.superscript = True
    next(one for one in word.find("Le débit vaut")._p.iter("{*}t") if one.text == "V").text = "W"
    becomes(word, ("Verdana", "*Verdana*"), ("1 200", "10³"), (r"$q = \frac{V}{t}$", r"$q=\frac{W}{t}$"))


def test_a_part_left_to_fill_enters_the_report_once_written(word):
    word.type_over("[À compléter : remerciements]", "Merci à Nadia.")
    becomes(word, ("## Introduction", "## Remerciements\n\nMerci à Nadia.\n\n## Introduction"))


def test_what_cannot_come_back_is_listed(word):
    word.run_of("Verdana").font.color.rgb = RGBColor(255, 0, 0)
    box = "<w:pict {}><w:txbxContent><w:p><w:r><w:t>À retenir</w:t></w:r></w:p></w:txbxContent></w:pict>"
    word.find("Il comprend").add_run().element.append(parse_xml(box.format(nsdecls("w"))))
    word.type_over("Léa Martin", "Léa Durand").type_over("Irriguer", "Arroser")
    word.file.sections[0].header.paragraphs[0].text = "Verdana"
    told = becomes(word).err
    for words in ("couleur : « Je suis", "zone de texte (« À retenir »)", "Léa Durand", "Arroser", "en-tête"):
        assert words in told


def test_an_editor_that_drops_our_marks_and_fields(word):
    for mark in list(word.file.element.body.iter("{*}bookmarkStart", "{*}bookmarkEnd", "{*}fldChar", "{*}instrText")):
        mark.getparent().remove(mark)
    becomes(word.type_over("montre leur", "trace leur"), ("montre leur", "trace leur"))


def test_a_note_that_the_editor_emptied_is_kept(word):
    assert "vidée" in becomes(word.edit_notes("Un fabricant de goutte-à-goutte.", "")).err


def test_a_deleted_picture_takes_its_caption_and_no_other(word):
    drawing = word.find("Figure 1 –")._p.getprevious()
    drawing.getparent().remove(drawing)
    becomes(word, (REPORT[REPORT.index("Figure : Le trajet") : REPORT.index("Le débit vaut")], ""))


def test_a_caption_parted_from_its_table_stays_with_it(word):
    word.add_after("Tableau 1 –", "Les voici.")
    becomes(word, ("origine.\n", "origine.\n\nLes voici.\n"))


def test_an_unrelated_sentence_inherits_no_citation(word):
    word.type_over("Le rendement réel des tomates est de 71 %", "Mon tuteur quitte son poste en juin")
    becomes(word, ("Le rendement réel des tomates est de 71 % [@S3]", "Mon tuteur quitte son poste en juin"))


def test_enter_in_a_block_of_code(word):
    word.add_after("debit = volume", "print(debit)", "Code")
    becomes(word, ("volume / duree\n", "volume / duree\nprint(debit)\n"))
