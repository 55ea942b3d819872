"""Through a real pseudo-terminal."""

import json
import signal
import sys
import threading
import tomllib
from functools import partial

import pytest

from AgentReact.session.stage_form import ALL_FIELDS, CONFIDENTIAL_FIELDS
from RAG.workspace.stage import update_stage
from tests.rag.test_git import WORK, repository
from tests.servers import Failure, Reply, call, write
from tests.student import SENSORS, START

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="no pseudo-terminal")
COVER = [field for field in ALL_FIELDS if field not in CONFIDENTIAL_FIELDS]
PASTE = "Rédige mon rapport.\rSois précis.\roui\ro"


def opened(student, *arguments, interviewed=True, is_offered_a_model=False, shows_weeks=False):
    for question in ALL_FIELDS if interviewed else []:
        update_stage(student.workspace.stage, question.table, question.key, "")
    if not shows_weeks:
        student.save(".rapport/lecture.json", '{"confirmed": []}')
    if not is_offered_a_model:
        student.save(".rapport/modele_propose", "")
    environment = student.environment(TERM="xterm", PROMPT_TOOLKIT_NO_CPR="1")
    command = [*START[1:], *arguments, "--workspace", str(student.root)]
    heeds_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # Tests that run in the background ignore it.
    return pexpect.spawn(
        START[0], command, env=environment, encoding="utf-8", timeout=60, dimensions=(50, 200), preexec_fn=heeds_ctrl_c
    )


def answer(terminal, expected, keys):
    terminal.expect_exact(expected)
    if "accepter" in expected or "passer" in expected:
        terminal.expect_exact("\x1b[?2004h")  # The line editor is listening.
    terminal.send(keys)


def leave(terminal, keys="exit\r"):
    answer(terminal, "Vous ›", keys)
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.exitstatus == 0
    assert "Traceback" not in terminal.before


@pytest.mark.parametrize("keys", [f"\x1b[200~{PASTE}\x1b[201~\r", f"{PASTE}\r"])
def test_a_paste_is_one_message_and_approves_nothing(student, chat, keys):
    typed = threading.Event()
    chat.script(Reply("Je réfléchis", write("Un", SENSORS).calls, hold=typed))
    terminal = opened(student)
    answer(terminal, "Vous ›", keys)
    answer(terminal, "chis", "o\r")  # typed ahead, while the reply streams
    typed.set()
    answer(terminal, "o accepter", "n trop tôt\r")
    terminal.expect_exact("Terminé.")
    leave(terminal)
    assert chat.of("agent")[0]["messages"][-1]["content"].endswith(PASTE.replace("\r", "\n"))
    assert "trop tôt" in chat.results()[0]
    assert student.report == ""


def test_a_fact_that_the_student_typed_is_offered_as_a_complement(student, chat):
    chat.script(write("Un", SENSORS))
    terminal = opened(student, "--prompt", "Écris.")
    answer(terminal, "o accepter", "m J'ai formé deux apprentis à la taille des rosiers [@S1].\r")
    answer(terminal, "Ceci vient de vous", "")
    answer(terminal, "(o/n)", "o\r")
    leave(terminal)
    assert "taille des rosiers." in student.read("complements.md")


def test_it_asks_who_commits_and_offers_to_hide_people_from_a_host(student, chat):
    repository(student.workspace.notes / "collecteur", WORK)
    # This spelling of loopback passes for a remote host.
    student.settings |= {
        "OPENAI_BASE_URL": f"http://[::ffff:7f00:1]:{chat.server_port}/v1",
        "GIT_CONFIG_GLOBAL": "absent",
    }
    student.settings["LLM_MODE"] = "guided"
    terminal = opened(student)
    answer(terminal, "(o/n)", "o\r")
    answer(terminal, "Vous ›", "Rédige mon rapport.\r")
    answer(terminal, "aucun) ?", "\r")
    terminal.expect_exact("o accepter")
    terminal.close(force=True)
    stage = tomllib.loads(student.read("stage.toml"))
    assert (stage["notes"]["auteurs"], stage["confidentialite"]["personnes"]) == ([], ["Nadia Roux"])


def test_ctrl_c_in_a_reply_at_an_approval_and_at_the_prompt(student, chat):
    never = threading.Event()
    chat.script(Reply("Je réfléchis", hold=never), write("Un", SENSORS))
    terminal = opened(student, "--prompt", "Un.")
    answer(terminal, "chis", "\x03")
    answer(terminal, "Vous ›", "Deux.\r")
    answer(terminal, "o accepter", "\x03")
    answer(terminal, "Vous ›", "Trois.\r")
    terminal.expect_exact("Terminé.")
    leave(terminal, "\x03")
    never.set()
    assert "interrompu" in chat.results()[0]
    assert student.report == ""


def test_only_what_is_confidential_is_asked_at_the_start_and_the_cover_once(student, chat):
    student.note("sujet.txt", "Entreprise : Verdana")
    numbers = {field.key: number for number, field in enumerate(COVER, 1)}
    terminal = opened(student, interviewed=False)
    terminal.expect_exact(CONFIDENTIAL_FIELDS[0].text[:20])
    assert chat.requests == []
    terminal.send("Netafim, Rainbird\r")
    answer(terminal, "Vous ›", "Rédige mon rapport.\r")
    terminal.expect_exact("L'entreprise : Verdana")
    answer(terminal, "cela vous va", '{etudiant}=Léa "M" {fin}= {pages}=20 pages\r'.format(**numbers))
    leave(terminal)
    stage = tomllib.loads(student.read("stage.toml"))
    given = {key: value for key, value in stage["stage"].items() if value}
    assert given == {
        "etudiant": 'Léa "M"',
        "entreprise": "Verdana",
        "tuteur_entreprise": "Nadia Roux",
        "debut": "2025-03-03",
    }
    assert stage["rapport"] == {"personne": "je", "genre": "", "pages": 20, "plan_impose": []}
    assert "Netafim" not in chat.seen()
    leave(opened(student, "--prompt", "Bonjour", interviewed=False))


def test_a_subject_sheet_that_is_a_form_answers_the_opening_questions(student):
    rows = ["Nom | Lycée du Port", "Étudiant(e) | Zoé Marin", "Organisme d’accueil | Serres Océanes"]
    rows += ["Période | du 03/03/2025 au 27/06/2025"]
    table = "\n".join(f"| {row} |" for row in [rows[0], "- | -", *rows[1:]])
    student.note("sujet de stage.md", f"{table}\n\nIntitulé du sujet :\nArroser moins")
    terminal = opened(student, "--prompt", "Rédige mon rapport", interviewed=False)
    terminal.expect_exact("cela vous va")
    for found in ("nom : Zoé Marin", "entreprise : Serres Océanes", "stage : Arroser moins", "stage : 2025-06-27"):
        assert found in terminal.before
    terminal.close()


def test_the_interview_follows_the_plan_in_rounds_and_once(student, chat):
    words = "ceci cela ici là tant tôt tard peu lui elle eux".split()
    asked = [{"partie": "Serre", "question": f"Pourquoi {word} ?"} for word in words]
    chat.script(json.dumps(asked), role="interview")
    plan = call("propose_plan", sections=[{"title": "Serre", "weeks": [1, 2, 3], "words": 2600}])
    chat.script(plan, write("Serre", SENSORS))
    terminal = opened(student, "--prompt", "Rédige.")
    answer(terminal, "o accepter", "o\r")
    for keys in ("Par goût du terrain.\r", "Et des tomates.\r", *["\r"] * 7):
        answer(terminal, "pour passer", keys)
    answer(terminal, "Questions restantes : 3", "n\r")
    answer(terminal, "o accepter", "o\r")
    answer(terminal, "Vous ›", "Continue.\r")
    terminal.expect_exact("Terminé.")
    leave(terminal)
    assert "### Pourquoi ceci ?\n\nPar goût du terrain.\n\nEt des tomates.\n" in student.read("complements.md")
    assert "### Pourquoi peu ?" in student.read("complements.md")
    assert "goût du terrain" in str(chat.of("agent")[1]) and len(chat.of("interview")) == 1


def test_setup_takes_the_key_unseen(student, chat):
    chat.script(call("list_files", folder="documents_projet"))
    student.save(".env", "REPORT_LANGUAGE=en\nLLM_MODEL=ancien\n")
    terminal = opened(student, "setup")
    for label, keys in [
        ("choix", "5"),
        ("Adresse", f"{chat.url}/v1"),
        ("affiche", "cle-tres-secrete"),
        ("nom)", ""),
        ("jetons", ""),
    ]:
        answer(terminal, label, keys + "\r")
        terminal.expect_exact("\x1b[?2004l")
        assert "secrete" not in terminal.before
    terminal.expect_exact("Un rapport en lira")
    terminal.expect(pexpect.EOF)
    lines = student.read(".env").split("\n")
    assert {"REPORT_LANGUAGE=en", "LLM_MODEL=served", "OPENAI_API_KEY=cle-tres-secrete"} <= set(lines)
    assert "LLM_MODEL=ancien" not in lines and "tomates" not in chat.seen()


def test_a_slow_model_is_said_to_be_at_work(student, chat):
    seen = threading.Event()
    chat.script(lambda request: seen.wait(60) and "Enfin.")
    terminal = opened(student, "--prompt", "Bonjour")
    terminal.expect_exact("Le modèle travaille…")
    seen.set()
    terminal.expect_exact("Enfin.")
    leave(terminal)


def test_a_wait_counts_down(student, chat):
    chat.script(Failure(429, headers={"Retry-After": "3"}), "Enfin.")
    terminal = opened(student, "--prompt", "Bonjour")
    for expected in ("dans 3 s", "dans 1 s", "Enfin."):
        terminal.expect_exact(expected)
    leave(terminal)


def test_with_no_model_the_students_chat_is_offered_first_and_a_saved_reply_is_noticed(student):
    terminal = opened(student, "--prompt", "Rédige mon rapport", is_offered_a_model=True)
    terminal.expect_exact("1. Votre chat habituel")
    terminal.expect_exact("Votre choix")
    terminal.send("1\r")
    terminal.expect_exact("Cacher ces noms")
    terminal.send("n\r")
    terminal.expect_exact("Vous collerez vos notes")
    terminal.expect_exact("chat ›")
    terminal.send("\x1b[200~Ma liste de courses\nœufs, lait\x1b[201~\r")
    terminal.expect_exact("n'est pas la réponse attendue")
    terminal.expect_exact("chat ›")
    student.save("echange/reponse.md", "Problématique : Comment arroser ?\nLa serre | semaines 1-3")
    terminal.expect_exact("Problématique : Comment arroser ?")
    terminal.close(force=True)
    assert "LLM_MODE=paste" in student.read(".env") and not list(student.root.glob("echange/*"))


def test_the_weeks_are_shown_once_and_corrected_with_no_toml(student):
    student.note("vrac.md", "Taille des rosiers.\n\nRetour de congé : greffe des pommiers.")
    terminal = opened(student, "--prompt", "Rédige mon rapport", shows_weeks=True)
    terminal.expect_exact("Je suis accueillie")
    terminal.expect_exact("1. Dans aucune semaine : vrac.md")
    for typed, shown in [("1 = 4", "Semaine 4"), ("rien = 2", "Je ne vois pas"), ("retour de = 5", "Semaine 5")]:
        answer(terminal, "Semaines ›", f"{typed}\r")
        terminal.expect_exact(shown)
    answer(terminal, "Semaines ›", "\r")
    answer(terminal, "o accepter", "\x03")
    leave(terminal)
    weeks = student.notes.journal.weeks
    assert (weeks[4].text, weeks[5].text) == ("Taille des rosiers.", "Retour de congé : greffe des pommiers.")
    terminal = opened(student, "--prompt", "Rédige mon rapport", shows_weeks=True)
    assert terminal.expect_exact(["o accepter", "Vous ›", "Semaines ›"]) < 2
    terminal.close(force=True)


def test_a_gantt_chart_is_shown_as_its_tasks_and_a_reworded_clause_as_one_change(student, chat):
    gantt = "```mermaid\ngantt\ndateFormat YYYY-MM-DD\nSondes : 2025-03-03, 2025-03-07\n```"
    told = "Il a fallu longtemps pour que tout soit enfin prêt dans la serre du bas : {}."
    chat.script(write("Un", f"{told.format('seules les sondes ne marchent pas')}\n\nFigure : Planning\n\n{gantt}"))
    chat.script(call("edit_part", title="Un", old="seules les sondes ne", new="mais les vannes ne"))
    shown = student.ask("o", "o").out + student.inquire("o").out
    assert "Sondes : du 03/03/2025 au 07/03/2025" in shown and "bytes=" not in shown
    assert "[-seules les sondes-]{+mais les vannes+}" in shown
