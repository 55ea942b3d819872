"""What is marked private or confidential, anywhere and at any moment, is in no later request or handed-in file."""

import json
import random
import zipfile

import pytest

from RAG.privacy.masking import Masker
from RAG.workspace.stage import Stage
from tests.publish.back.word import Word, picture
from tests.publish.reading import exported, flowing, pdf_pages
from tests.servers import call, together, write
from tests.student import NOTES, PESTS, SENSORS, TIMERS

REPORT = f"# Rapport\n\n## Sondes\n\n{SENSORS}\n\n## Ravageurs\n\n{PESTS} {TIMERS}\n"
MARKED = [
    "Perso : {}",
    "J'ai fini le test, perso : {}",
    "pas dans le rapport : {}",
    "Confidentiel : {}",
    "**Privé** : {}",
    "- entre nous, {}",
    "Fait (perso : c'est dit.\n{}). Fin.",
    "{} (pas pour le rapport)",
    "%% {} %%",
    "%%\n{}\n%%",
    "<!-- {} -->",
    "### Notes perso\n\n{}\n\n### Suite",
    "| Jour | Perso |\n| --- | --- |\n| lundi | {} |",
]
FILES = [
    "documents_projet/semaine_2.md",
    "documents_projet/cahier_des_charges.md",
    "complements.md",
    "rapport/rapport.md",
    "rapport/soutenance.md",
    "rapports_resumes/semaine_01.md",
]
PRIVATE_NAMES = ["perso/semaine_2.md", "perso.md", "Privé/a.txt", "semaine_3 (pas pour le rapport).md", "s4_perso.md"]
GLUED = ["{}", "Projet{}Service", "{}2025", "@j{}", "www.groupe{}.fr", "srv_{}_01"]


def handed_in(student):
    """All the text of all the files, with the XML of the Office ones."""
    texts = [page for pdf in student.root.glob("rapport/*.pdf") for page in pdf_pages(student, pdf.stem)]
    for path in [*student.root.glob("rapport/*.docx"), *student.root.glob("rapport/*.pptx")]:
        with zipfile.ZipFile(path) as archive:
            texts += [archive.read(name).decode() for name in archive.namelist() if name.endswith((".xml", ".rels"))]
    return "\n".join(texts)


def everything_sent(student, chat):
    chat.requests.clear()
    chat.script(together(*(call("read_file", path=path) for path in FILES), call("read_part", title="Ravageurs")))
    student.inquire()
    return chat.seen()


def append(student, name, text):
    student.save(name, f"{student.read(name)}\n\n{text}\n")


@pytest.fixture
def writer(student, chat):
    student.save("rapport/rapport.md", REPORT)
    student.save("rapport/soutenance.md", f"# Soutenance\n\n## Sondes\n\n- {SENSORS}\n")
    student.save("complements.md", "# Compléments\n\n## Bilan\n\nJ'ai appris à tenir un délai.\n")
    student.note("cahier_des_charges.md", "# Cahier des charges\n\nLa serre doit consommer moins.\n")
    student.inquire()
    return student


class Secrets:
    """Each method marks a new word as secret in one way, and returns it."""

    def __init__(self, student, chat, seed):
        self.student, self.chat, self.random, self.terms = student, chat, random.Random(seed), []

    def _word(self):
        return "Z" + "".join(self.random.choices("bcdfgklmnprtv", k=8))

    def an_aside(self):
        word = self._word()
        append(self.student, self.random.choice(FILES), self.random.choice(MARKED).format(f"je pense à {word}."))
        return word

    def a_private_file(self):
        self.student.note(self.random.choice(PRIVATE_NAMES), f"Je pense à {(word := self._word())}.")
        return word

    def _written_and_sent(self, sentence):
        for name in (FILES[0], "rapport/rapport.md", "rapport/soutenance.md"):
            append(self.student, name, sentence)
        everything_sent(self.student, self.chat)

    def a_term_listed_late(self):
        self.terms.append(word := self._word())
        self._written_and_sent(f"J'ai ouvert {self.random.choice(GLUED).format(word)} mardi.")
        self.student.save("stage.toml", f"[confidentialite]\ntermes = {json.dumps(self.terms)}\n")
        return word

    def a_note_marked_late(self):
        sentence = f"Le chef a crié sur {(word := self._word())} pendant la réunion."
        self._written_and_sent(sentence)
        self.student.save(FILES[0], self.student.read(FILES[0]).replace(sentence, f"Perso : {sentence}"))
        return word


@pytest.mark.parametrize("seed", range(5))
def test_nothing_marked_goes_out(writer, chat, seed):
    secrets, marked = Secrets(writer, chat, seed), []
    ways = [secrets.an_aside, secrets.a_private_file, secrets.a_term_listed_late, secrets.a_note_marked_late]
    for _ in range(2):
        marked += [way() for way in secrets.random.choices(ways, weights=[8, 1, 2, 2], k=6)]
        sent = everything_sent(writer, chat)
        for command in (["export"], ["export", "--review"], ["defence", "--yes", "--offline"]):
            assert writer.run(*command).status == 0
        printed = handed_in(writer)
        assert "pucerons" in sent and "pucerons" in printed and "tenir un délai" in sent
        assert [word for word in marked if word in sent or word in printed] == []


@pytest.mark.parametrize("name", ["bilan personnel.md", "réseau privé.md", "personnages/a.md"])
def test_a_name_that_only_looks_private_is_read(student, name):
    student.note(name, "J'ai câblé la baie de brassage.")
    assert "brassage" in student.notes.journal.text_of(name)


def test_a_private_name_is_told_and_can_be_overruled(student):
    student.note("perso/journal.md", "J'ai câblé la baie de brassage.")
    assert "perso n'est pas lu : son nom le dit privé" in student.run("status").err
    student.save("stage.toml", '[notes.roles]\n"perso" = "journal"\n')
    assert "brassage" in student.notes.journal.text_of("perso/journal.md")


def test_a_schools_rules_are_no_asides(student):
    student.note("consignes.md", "Ne pas mettre dans le rapport les prix.\n\nPerso : ce prof est pénible.")
    assert student.notes.journal.text_of("consignes.md").strip() == "Ne pas mettre dans le rapport les prix."


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("ProjetHeliosService", "[confidentiel 1]Service"),
        ("KEROUAN2025 et kerouanprod", "[confidentiel 2]2025 et [confidentiel 2]prod"),
        ("Relu par @imorvan et pierre.roux", "Relu par @i[personne 1b] et [personne 2a].[personne 2b]"),
        ("Une pierre, un cheval roux, totalement", "Une pierre, un cheval roux, totalement"),
        ("Identifiants du routeur : admin / Chamotte88", "Identifiants du routeur : admin / [mot de passe masqué]"),
        ("Login du NAS : admin / secret", "Login du NAS : admin / [mot de passe masqué]"),
        ("Accès à la base : lea / Hiver2024.", "Accès à la base : lea / [mot de passe masqué]."),
        ("Accès à la base : lecture / écriture", "Accès à la base : lecture / écriture"),
    ],
)
def test_glued_names_and_login_pairs(text, hidden):
    choices = {"termes": ["Projet Hélios", "Kerouan", "Total"], "personnes": ["Inès Morvan", "Pierre Roux"]}
    mask = Masker(Stage(confidentialite=choices))
    assert mask.people.hidden(mask(text)) == hidden


def test_a_revision_keeps_the_private_passages_that_it_never_saw(student, chat):
    kept, reworded = f"{SENSORS} <!-- à creuser -->", f"{PESTS} (perso : quelle horreur)"
    student.save("rapport/rapport.md", f"# R\n\n## Sondes\n\n%% demander à Nadia %%\n\n{kept}\n\n{reworded}\n")
    chat.script(call("read_part", title="Sondes"), write("Sondes", f"{SENSORS}\n\n{PESTS} {TIMERS}"))
    student.run("--yes", "--prompt", "Complète la partie 1.")
    assert not any(word in chat.seen() for word in ("creuser", "horreur", "demander à Nadia"))
    assert all(text in student.report for text in (TIMERS, kept, "%% demander à Nadia %%", "quelle horreur"))
    student.run("export")
    assert "horreur" not in handed_in(student)


def test_a_term_listed_late_is_masked_everywhere_and_comes_back_from_word(student):
    report = (
        "# Rapport\n\n## Visite de Kerouan\n\nLe client Kerouan veut six mesures (perso : il exagère). "
        "Voir [son site](https://kerouan.example) et la partie [#Visite de Kerouan].\n\n"
        "![La serre de Kerouan](images/kerouan.png)\n\n"
        '```mermaid\nflowchart LR\n  A[Site Kerouan] --> B["Cloud"]\n```\n'
    )
    student.save("rapport/images/kerouan.png", picture("red"))
    told = exported(student, report, '[stage]\nentreprise = "Kerouan"\n[confidentialite]\ntermes = ["Kerouan"]\n').out
    assert (
        "kerouan" not in handed_in(student).lower() and "lignes 3, 5, 7, 11 : Un terme confidentiel est masqué" in told
    )
    assert not any(fault in told for fault in ("introuvable", "ne peut pas être dessiné", "ne désigne pas"))
    assert all("son site et la partie 1" in text for text in flowing(student))
    assert "private" in [finding["kind"] for finding in student.run("check", "--json").json["findings"]]
    Word(student).type_over("six", "sept").imported()
    assert student.report == report.replace("six", "sept")


def test_the_reply_to_a_tutor_does_not_show_a_term_as_deleted_text(student):
    exported(student, f"{REPORT}\nLe client Kerouan est venu.\n")
    Word(student).comment("pucerons", "Et chez Kerouan ?").imported()
    student.save("rapport/rapport.md", REPORT)
    student.save("stage.toml", '[confidentialite]\ntermes = ["Kerouan"]\n')
    student.run("export")
    assert student.run("export", "--reply").status == 0
    assert "Kerouan" not in handed_in(student) and "Et chez [confidentiel 1]" in handed_in(student)


@pytest.mark.parametrize("sentence", [PESTS, "Les poivrons ont subi l'attaque des pucerons [@S3]."])
def test_a_sentence_whose_source_became_private_is_pointed_out(student, sentence):
    assert "privé" not in exported(student, f"# R\n\n## Ravageurs\n\n{sentence}\n").out
    student.note("semaine_3.md", NOTES["semaine_3.md"].replace("Une attaque", "Perso : Une attaque"))
    assert all("marqué privé" in student.run(command).out for command in ("export", "check"))


def test_the_conversation_forgets_what_it_said_of_a_note_that_became_private(student, chat):
    chat.script("Vos poivrons ont eu des bestioles.")
    for _ in range(2):
        student.inquire()
    assert "bestioles" in chat.seen()
    student.note("semaine_3.md", NOTES["semaine_3.md"].replace("Une attaque", "Perso : Une attaque"))
    chat.requests.clear()
    student.inquire()
    assert chat.of("agent") and "bestioles" not in chat.seen()


def test_a_hidden_person_is_in_no_web_query(student, chat, web):
    student.save("stage.toml", '[confidentialite]\npersonnes = ["Nadia Roux"]\n')
    chat.script(call("internet_search", query="[personne 1] Verdana"))
    student.inquire("o")
    assert web.queries == ["[personne 1a] [personne 1b] Verdana"]


@pytest.mark.parametrize(
    ("model", "listed", "told"),
    [
        ("mistral", [{"name": "mistral:latest"}], "n'en sortent pas"),
        ("gpt-oss:120b-cloud", [], "seront envoyées"),
        ("copie", [{"name": "copie:latest", "remote_host": "https://nuage.example"}], "seront envoyées"),
        ("passerelle", None, "S'il les relaie"),
    ],
)
def test_notes_are_promised_to_stay_only_where_that_is_known(student, chat, model, listed, told):
    chat.ollama_models = listed
    text = student.run(LLM_MODEL=model).text
    assert told in text and ("n'en sortent pas" in text) == (told == "n'en sortent pas")
