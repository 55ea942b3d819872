"""The original design's prompts, pasted as one line. They are its author's words, and stand here as test data."""

import pytest

from tests.servers import call, write
from tests.student import SENSORS

OPENING = (
    "Ton but est d'écrire un rapport de stage sur l'entreprise Diag'n Grow. Commence par préparer un plan avec ton "
    'skill "Creation_plan", tu peux rechercher des informations sur l\'entreprise avec une recherche internet en '
    'utilisant "internet_search". Ensuite, rédige chacune des parties du plan, en utilisant l\'outil '
    '"append_part_to_report". '
)
CLOSING = (
    " Tu as aussi des rapports de chaque semaine de stage dans le dossier `rapports_resumes`, tu peux en lister les "
    'fichiers avec l\'outil "list_files". En plus de ces rapports, tu as une base de données de ce qui a été fait, en '
    'plus détaillé, avec l\'outil "search_in_files". Bon couraj, il y a 25 semaines différentes, essaie de les '
    "regrouper en groupes de 5 pour aller plus vite. Regarde en particulier le fichier "
    "'rapports_resumes/rapport_outils.txt' qui te donne une liste des outils utilisés."
)
WITHOUT_TODO = f"{OPENING}Fais de petits paragraphes pour rédiger tes parties.{CLOSING}"
WITH_TODO = (
    f"{OPENING}En faisant cela, n'oublie pas de créer une liste de tâches(TODO), et de les garder à jour. A chaque "
    "fois qu'une partie du rapport est validée, mets à jour ta liste de tâches pour garder une trace de ta "
    f"progression.{CLOSING}"
)
orders = pytest.mark.parametrize(
    "order",
    [WITHOUT_TODO, WITH_TODO, "Ma soutenance est le 12 juin, rédige mon rapport"],
    ids=["without-todo", "with-todo", "defence-date"],
)
PLAN = call("propose_plan", sections=[{"title": "Sondes", "kind": "mission", "weeks": [1, 2, 3]}])


@orders
def test_with_no_model(student, order):
    assert student.run("--yes", answers=[order]).status == 0
    assert "sondes d'humidité" in student.report and "## Conclusion" in student.report
    assert not student.notes.stage.rapport.preferences


@orders
def test_guided(student, chat, order):
    assert student.run("--yes", answers=[order], LLM_MODE="guided", LLM_SIZE="large").status == 0
    assert chat.of("sections") and "## Conclusion" in student.report


@orders
def test_as_the_agent(student, chat, order):
    chat.script(PLAN, write("Sondes", SENSORS))
    assert student.run("--yes", answers=[order]).status == 0
    assert SENSORS in student.report and order[:40] in chat.seen("agent")


@orders
@pytest.mark.parametrize("before", [[], [PLAN]], ids=["at-once", "after-a-plan"])
def test_a_model_that_only_talks_is_no_success(student, chat, order, before):
    chat.script(*before, "Avec plaisir, je m'en occupe.")
    run = student.run("--yes", "--prompt", order)
    assert (run.status, student.report) == (1, "") and "Rien n'est écrit" in run.err
