import pytest

from tests.publish.reading import exported, flowing

READ = """# Semaine 4, du 24 au 28 mars 2025

J'ai lu « Cultiver sous serre » de Jeanne Faure (2019).

J'ai suivi [Régler une sonde capacitive](https://sondes.example/guide/reglage).

À lire : https://plus-tard.example/article. Les courbes sont sur http://192.168.1.20:3000/d/serre.
"""
BIBTEX = r"""@article{roy21, author = {Roy, L{\'e}a and Gall, Yves}, title = {Le stress hydrique}, year = 2021,
  journal = {Revue horticole}, volume = 4}
"""
ALL_READINGS = "[export]\nlectures = true\n"
CITING = "## Un\n\nLu [@ref:cultiver-serre], vu [@ref:sondes.example-guide-reglage], et [@ref:roy21].\n"


@pytest.fixture(autouse=True)
def readings(student):
    student.note("semaine_4.md", READ)
    student.note("lectures.bib", BIBTEX)


def test_it_lists_what_was_read_in_the_order_of_citation_and_makes_nothing_up(student):
    run = exported(student, "## Un\n\nUne plante assoiffée ferme ses stomates [@ref:roy21].", ALL_READINGS)
    for text in flowing(student):
        assert "ses stomates [1]." in text
        assert "[1] Roy, Léa ; Gall, Yves. Le stress hydrique. Revue horticole, 2021, vol. 4." in text
        assert "[2] Jeanne Faure. Cultiver sous serre. [À compléter : éditeur], 2019." in text
        assert "[3] Régler une sonde capacitive [en ligne]. [Consulté la semaine du 24 mars 2025]." in text
        assert "plus-tard" not in text and "192.168" not in text
    assert "Bibliographie, n° 2" in run.out


def test_a_made_up_reference_is_a_finding_and_is_not_listed(student):
    assert "ref:dupont03" in exported(student, "## Un\n\nLa tomate aime le soleil [@ref:dupont03].").out
    assert [one["kind"] for one in student.run("check", "--json").json["findings"]] == ["citation"]
    assert all("dupont" not in text.lower() for text in flowing(student))


def test_a_reading_can_be_set_aside(student):
    exported(
        student, "## Un\n\nTexte.", ALL_READINGS + '[rapport]\necartes = ["sondes.example", "Cultiver sous serre"]'
    )
    assert all("Le stress hydrique" in text and "[2]" not in text for text in flowing(student))


def test_a_broken_entry_is_named(student):
    student.note("lectures.bib", f"{BIBTEX}\n@book{{coupe, title = {{Sans fin\n")
    assert "lectures.bib" in student.run("weeks").err


def test_a_book_after_its_author_and_a_page_named_by_its_address(student):
    student.note(
        "semaine_5.md",
        "emprunté Morel, Le sol vivant des serres. vu https://fr.wikipedia.org/wiki/Goutte_%C3%A0_goutte",
    )
    exported(student, "## Un\n\nTexte.", ALL_READINGS)
    for text in flowing(student):
        assert "Morel. Le sol vivant des serres." in text and "Goutte à goutte [en ligne]. Wikipédia." in text


def test_by_default_it_holds_only_what_is_cited_and_a_bare_link_leaves_no_gap(student):
    student.note("semaine_5.md", "vu https://www.forum.example/t/4521")
    run = exported(student, "## Un\n\nUn forum en parle [@ref:forum.example-t-4521].")
    assert all("[1] forum.example [en ligne]" in text and "[2]" not in text for text in flowing(student))
    assert "Bibliographie" not in run.out


def test_an_entry_is_completed_or_removed_by_its_number(student):
    exported(student, CITING)
    student.run(
        answers=["/reference 1 Faure. Un essai. 2019", "/reference 1 Faure. La serre. Sillon, 2019", "/ecarter 2"]
    )
    assert "Bibliographie" not in student.run("export").out and student.report.count("]: ") == 1
    for text in flowing(student):
        assert (
            "[1] Faure. La serre. Sillon, 2019. [2] Roy" in text and "sondes.example" not in text and "[@" not in text
        )


def test_a_work_that_only_the_report_describes(student):
    exported(student, "## Un\n\nLe sol vit [@ref:gobat].\n\n[@ref:gobat]: Gobat. Le sol vivant. 2010\n")
    assert all("Le sol vit [1]." in text and "[1] Gobat. Le sol vivant. 2010." in text for text in flowing(student))


@pytest.mark.parametrize("command", ["/ecarter 29", "/ecarter Kubernetes", "/ecarter S40", "/autoriser tomate"])
def test_a_command_that_changes_nothing_says_so(student, command):
    exported(student, CITING)
    assert "ien n'a changé" in student.run(answers=[command]).text
    assert student.notes.stage.rapport.ecartes == student.notes.stage.confidentialite.autorises == []


def test_a_paper_takes_its_volumes_fields_and_may_be_cited_by_page(student):
    paper = "@inproceedings{azote, author={Gall, Yves}, title={Le {NO$_3$} des serres}, crossref={jour}}"
    student.note("actes.bib", f"{paper}\n@proceedings{{jour, title={{Journées du sol}}, year={{2020}}}}")
    run = exported(student, "## Un\n\nLes nitrates y sont dosés [@ref:azote, p. 12].")
    assert "ne désigne" not in run.out
    for text in flowing(student):
        assert "dosés [1, p. 12]." in text and "Le NO₃ des serres. Journées du sol, 2020." in text
