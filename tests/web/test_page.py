"""A student's whole job, in a real browser."""

import os
import re
import sys
import threading
from pathlib import Path

import docx
import pytest
from playwright.sync_api import expect

from AgentReact.session.stage_form import ALL_FIELDS
from RAG.workspace.stage import update_stage
from tests.publish.back.word import picture
from tests.servers import Failure, Reply, call, write
from tests.student import NOTES, PESTS, SENSORS, TIMERS
from tests.web.browser import click, go, settled

AXE = Path(sys.prefix) / "node_modules/axe-core/axe.min.js"
INTERNAL = re.compile(r"\.toml|\[@|(?<![\w/])/[a-z]{4,}|--[a-z]|\.env|complements\.md|rapport\.md|append_part|None")
REPORT = f"""## Les sondes

{SENSORS} La serre abrite 1 500 plants de tomates [@S1].

[À compléter : le résultat]

## Les pucerons

{PESTS}
"""
MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'


def is_fit_to_show(page):
    """No internal name is on the screen, and axe finds no serious fault, in light or in dark."""
    assert not INTERNAL.findall(page.locator("body").inner_text())
    if AXE.exists() or os.environ.get("CI"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            faults = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
            assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []


def ready(student):
    """The opening questions have had their answers."""
    for field in ALL_FIELDS:
        update_stage(student.workspace.stage, field.table, field.key, "")
    update_stage(student.workspace.stage, "confidentialite", "personnes", [])
    student.save(".rapport/lecture.json", '{"confirmed": []}')
    student.save(".rapport/modele_propose", "")
    return student


@pytest.fixture
def writer(student):
    ready(student).save("rapport/rapport.md", REPORT)
    return student


def opened_at(page, server, tab):
    page.goto(server.address)
    go(page, tab)
    settled(page)


def say(page, message):
    page.get_by_label("Votre message").fill(message)
    page.keyboard.press("Enter")


def test_from_an_empty_folder_to_the_slides(page, serve, newcomer):
    page.goto(serve(newcomer).address)
    expect(page.get_by_text("Quoi apporter")).to_be_visible()
    is_fit_to_show(page)
    notes = NOTES | {"vrac.md": "J'ai taillé les rosiers du parking."}
    files = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in notes.items()]
    page.get_by_label("Choisir des fichiers").set_input_files(files)
    page.get_by_text("Dans aucune semaine").click()
    page.get_by_label("Sa semaine ou sa date").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Semaine 4", exact=True)).to_be_visible()
    settled(page)
    page.get_by_label("Votre nom").fill("Léa Martin")
    is_fit_to_show(page)
    click(page, "Enregistrer et commencer le rapport")
    page.get_by_role("button", name="Aucun modèle").click()

    titles = page.get_by_label("Titre de la partie")
    titles.nth(2).fill("La serre Verdana")
    page.get_by_label("Retirer cette partie du plan").first.click()
    is_fit_to_show(page)
    click(page, "Accepter ce plan")
    page.get_by_role("link", name="Répondre aux questions").click()
    page.locator(".interview textarea").last.fill("Je veux travailler dans le maraîchage biologique, en Bretagne.")
    page.get_by_role("button", name="Garder ma réponse").last.click()
    expect(page.locator(".interview .fine")).to_have_count(1)
    is_fit_to_show(page)
    page.locator(".interview textarea").first.fill("Une réponse tapée, puis laissée là sans cliquer sur son bouton.")
    go(page, "Images")
    click(page, "Continuer vers la rédaction")
    expect(page.locator("#proposal")).to_be_visible()
    is_fit_to_show(page)
    click(page, "Accepter aussi les suivantes, sans les lire")
    expect(page.get_by_role("link", name="Voir les pages")).to_be_visible()
    assert "## La serre Verdana" in newcomer.report and "Remerciements" not in newcomer.report
    assert all(words in newcomer.read("complements.md") for words in ("maraîchage biologique", "laissée là"))

    go(page, "Pages")
    click(page, "Préparer le PDF et le fichier Word")
    with page.expect_download() as download:
        page.get_by_role("main").get_by_role("link", name="Télécharger le fichier Word").click()
    assert "Léa Martin" in [paragraph.text for paragraph in docx.Document(str(download.value.path())).paragraphs]
    page.wait_for_function("() => document.querySelector('[alt=\"Page 1\"]')?.naturalWidth > 0")
    is_fit_to_show(page)
    page.get_by_label("un planning").uncheck()
    expect(page.get_by_role("link", name="Télécharger le fichier Word")).to_have_count(0)  # It is out of date.
    assert not newcomer.notes.stage.export.gantt

    go(page, "Soutenance")
    click(page, "Préparer ma soutenance")
    ready_slides, accept = (
        page.get_by_text("diapositives sont prêtes"),
        page.get_by_role("button", name="Accepter", exact=True),
    )
    while not ready_slides.count():
        expect(accept.or_(ready_slides).first).to_be_visible()
        if accept.count():
            accept.click()
            page.wait_for_timeout(500)
    page.wait_for_function("() => document.querySelector('[alt=\"Diapositive 1\"]')?.naturalWidth > 0")
    settled(page)
    click(page, "Répéter avec les questions du jury")
    page.locator(".asking textarea").fill("J'ai installé six sondes d'humidité.")
    click(page, "Répondre")
    expect(page.locator(".asking")).to_contain_text("Relance")
    is_fit_to_show(page)


def test_a_sentence_opens_its_source_and_the_marks_are_settled(page, serve, writer):
    opened_at(page, serve(writer), "Rapport")
    page.get_by_text("Une attaque de pucerons").press("Enter")
    expect(page.locator("#panel mark")).to_have_text("Une attaque de pucerons a touché les poivrons")
    page.get_by_role("button", name="À vérifier : 2").click()
    expect(page.locator("#panel")).to_contain_text("Contredit vos notes")
    is_fit_to_show(page)
    click(page, "Corriger moi-même")
    page.locator(".cm-content").press_sequentially("ICI ")
    expect(page.locator(".cm-content")).to_contain_text("ICI La serre abrite")
    click(page, "Abandonner mes changements")
    click(page, "Ma phrase est juste")
    page.get_by_role("button", name="À vérifier : 1").click()
    page.locator("#panel textarea").fill("Les sondes tiennent depuis un mois")
    click(page, "Mettre dans le rapport")
    expect(page.locator("[data-next-mark]")).to_be_hidden()
    assert "Les sondes tiennent depuis un mois [@complements]." in writer.report
    assert writer.run("check").status == 0
    click(page, "↶ Annuler")
    expect(page.locator(".gap")).to_be_visible()
    assert writer.report == REPORT


def test_nothing_typed_is_lost(page, serve, writer):
    server = serve(writer)
    opened_at(page, server, "Rapport")
    page.get_by_label("Votre message").fill("Un message en cours")
    click(page, "Modifier : 2 Les pucerons")
    expect(page.locator(".cm-content .chip")).to_have_text("sem. 3")
    is_fit_to_show(page)
    page.keyboard.press("Control+End")
    page.keyboard.type(" Mon *ajout* [à] moi.")
    server.kill()
    click(page, "Enregistrer")
    expect(page.locator("#toast")).to_contain_text("ne répond pas")
    writer.save("rapport/rapport.md", outside := REPORT.replace("poivrons", "aubergines").replace("six", "sept"))

    other = page.context.new_page()
    page.close()
    opened_at(other, serve(writer), "Rapport")
    expect(other.get_by_label("Votre message")).to_have_value("Un message en cours")
    click(other, "Modifier : 2 Les pucerons")
    expect(other.locator(".cm-content")).to_contain_text("Mon *ajout*")
    with other.expect_event("dialog") as asked:
        other.once("dialog", lambda dialog: dialog.accept())
        click(other, "Enregistrer")
    assert "a changé ailleurs" in asked.value.message
    expect(other.locator(".sheet em")).to_have_text("ajout")
    assert writer.report == REPORT.replace("six", "sept").replace(PESTS, f"{PESTS} Mon *ajout* [à] moi.")
    click(other, "↶ Annuler")
    expect(other.locator(".sheet")).to_contain_text("aubergines")
    assert writer.report == outside


def test_a_passage_is_changed_in_place_and_a_reply_can_be_stopped(page, serve, writer, chat):
    held = threading.Event()
    chat.script(
        Reply("Je réfléchis", hold=held), call("edit_part", title="Les pucerons", old="a touché", new="a abîmé")
    )
    opened_at(page, serve(writer), "Rapport")
    say(page, "Que faire ?")
    expect(page.locator("#log")).to_contain_text("Je réfléchis")
    held.set()
    settled(page)
    page.get_by_text("Une attaque de pucerons").select_text()
    expect(page.locator("#passage")).to_contain_text("Une attaque de pucerons")
    say(page, "Dis-le autrement.")
    expect(page.locator('[data-part="2 Les pucerons"] #proposal ins')).to_have_text("abîmé")
    assert "à propos du passage « Une attaque de pucerons" in chat.seen("agent")
    is_fit_to_show(page)
    click(page, "Arrêter")
    settled(page)
    assert writer.report == REPORT


def test_a_reply_that_is_not_shown_tells_its_progress(page, serve, writer, chat):
    held = threading.Event()
    chat.script(Reply("Je prépare cette partie. " * 30, hold=held))
    opened_at(page, serve(writer), "Rapport")
    say(page, "Rédige mon rapport.")
    expect(page.locator(".working")).to_contain_text(re.compile(r"Le modèle écrit : \d+ mots"))
    held.set()


def test_an_approval_waits_through_two_tabs_a_killed_server_and_the_terminal(page, serve, writer, chat):
    chat.script(write("Les programmateurs", TIMERS), write("Suite", PESTS))
    server = serve(writer)
    opened_at(page, server, "Rapport")
    say(page, "Parle des programmateurs.")
    expect(page.locator("#proposal")).to_contain_text("deux programmateurs")
    server.kill()
    server = serve(writer)
    other = page.context.new_page()
    other.goto(server.address)
    other.get_by_role("link", name="Une proposition attend").click()
    click(other, "Accepter")
    expect(page.locator("#proposal")).to_contain_text("Suite")
    server.kill()
    assert writer.run(answers=["n"]).status == 0
    assert writer.report.count(TIMERS) == 1


def test_pasting_is_two_buttons(page, serve, writer):
    opened_at(page, serve(writer, "--paste"), "Rapport")
    say(page, "Raccourcis la partie 1.")
    click(page, "1. Copier la demande")
    expect(page.locator("#toast")).to_contain_text("copiée")
    assert page.evaluate("navigator.clipboard.readText()") == writer.read("echange/demande.md")
    is_fit_to_show(page)
    click(page, "2. Coller la réponse")
    expect(page.get_by_role("alert").filter(has_text="C'est la demande")).to_be_visible()


def test_a_picture_is_placed_and_a_tutors_comment_stands_in_the_text(page, serve, writer, tmp_path):
    writer.note("serre.png", picture("green"))
    writer.note("semaine_4.md", f"# Semaine 4\n\n{MARKUP} `{MARKUP}`")
    writer.run("export")
    file = docx.Document(writer.root / "rapport/rapport.docx")
    commented = next(paragraph for paragraph in file.paragraphs if "attaque" in paragraph.text)
    file.add_comment(commented.runs, f"Combien ? {MARKUP}", author="Nadia")
    file.save(returned := tmp_path / "retour.docx")
    opened_at(page, serve(writer), "Images")
    page.get_by_label("Ce qu'elle montre").fill("La serre [nord]")
    page.get_by_label("La placer dans").select_option("1 Les sondes")
    page.get_by_label("Sa taille").select_option("50")
    click(page, "Enregistrer")
    expect(page.get_by_text("Dans « 1 Les sondes »")).to_be_visible()
    assert "![La serre nord](documents_projet/serre.png){width=50%}" in writer.report
    is_fit_to_show(page)
    writer.save("rapport/rapport.md", writer.report.replace(SENSORS, f"{SENSORS} Voir [#serre nord]."))
    page.get_by_label("Sa légende").fill("Les tables de culture")
    click(page, "Enregistrer")
    expect(page.get_by_label("Sa légende")).to_have_text("Les tables de culture")
    assert "[#Les tables de culture]" in writer.report and "![Les tables de culture](" in writer.report
    go(page, "Tuteur")
    page.locator("[data-upload=return] input").set_input_files(returned)
    page.get_by_role("link", name="Les voir dans le rapport").click()
    expect(page.locator('[data-part="2 Les pucerons"] .comment')).to_contain_text(MARKUP)
    page.wait_for_function("() => document.querySelector('.sheet img').naturalWidth > 0")
    go(page, "Départ")
    settled(page)
    assert page.title() != "1" and not page.locator("main script, main img").count()


def test_a_student_who_writes_has_their_notes_beside_them_and_a_tutors_remarks(page, serve, student):
    ready(student)
    update_stage(student.workspace.stage, "rapport", "plan_impose", ["Missions"])
    page.goto(serve(student).address)
    page.get_by_label("J'écris moi-même").check()
    settled(page)
    click(page, "Enregistrer et commencer le rapport")
    click(page, "Accepter ce plan")
    click(page, "Continuer vers la rédaction")
    settled(page)
    page.get_by_role("button", name="Écrire moi-même").first.click()
    expect(page.locator(".material")).to_contain_text("coccinelles")
    expect(page.locator(".cm-content")).to_be_focused()
    page.keyboard.type("J'ai installé huit sondes d'humidité et je les ai reliées à Grafana.")
    click(page, "Enregistrer")
    expect(page.locator(".sentence.finding")).to_be_visible()
    go(page, "Tuteur")
    click(page, "Faire lire mon rapport")
    expect(page.locator(".remarks")).to_contain_text("Semaine 1")
    is_fit_to_show(page)
    go(page, "Rapport")
    expect(page.locator(".sheet .comment")).to_contain_text("Vos notes disent autre chose")


def test_a_conflict_copy_is_named_beside_the_pages(page, serve, writer):
    writer.save("rapport/rapport-PC-DE-LEA.md", "Trois heures de travail.\n")
    page.goto(serve(writer).address)
    go(page, "Pages")
    expect(page.locator("main")).to_contain_text("rapport-PC-DE-LEA.md a du texte que le rapport n'a pas")


def test_a_schools_template_is_dropped_and_an_entry_of_the_bibliography_is_completed(page, serve, writer, tmp_path):
    template = docx.Document()
    template.add_paragraph("Rapport de stage")
    template.save(path := tmp_path / "école.docx")
    writer.note("refs.bib", "@book{notice, title = {Notice des sondes}}")
    writer.save("rapport/rapport.md", f"{REPORT}\nJ'ai lu une notice [@ref:notice].")
    page.goto(serve(writer).address)
    page.get_by_text("Mon école impose").click()
    page.locator("[data-upload=template] input").set_input_files(path)
    expect(page.locator("main")).to_contain_text("Le rapport suit son modèle Word")
    assert (writer.root / writer.notes.stage.export.modele).read_bytes() == path.read_bytes()
    go(page, "Pages")
    page.get_by_label("Référence 1").fill("Serres. Notice des sondes. 2024")
    is_fit_to_show(page)
    click(page, "Compléter")
    expect(page.get_by_label("Référence 1")).to_have_count(0)
    assert "Serres. Notice des sondes. 2024" in writer.report


def test_a_doubt_on_a_week_is_settled_in_one_click(page, serve, student):
    student.note(
        "suite.md", "## Lundi 24/03/2025\nTaille.\n\n## Mardi 25/08/2025\nSemis.\n\n## Mercredi 26/03/2025\nTri."
    )
    page.goto(serve(student).address)
    expect(page.locator(".doubt")).to_contain_text("faute de frappe")
    click(page, "C'est juste")
    expect(page.locator(".doubt")).to_have_count(0)


def test_a_models_words_and_its_failures_reach_the_page_whole(page, serve, writer, chat):
    reply = "Vous avez lancé git push --force, puis effacé le fichier .env du serveur."
    chat.script(reply, Failure(402), Failure(402))
    opened_at(page, serve(writer), "Rapport")
    say(page, "Qu'ai-je fait ?")
    expect(page.locator(".said.model")).to_have_text(reply)
    for count in (1, 2):
        settled(page)
        say(page, "Et ensuite ?")
        expect(page.locator(".said.error")).to_have_count(count)
    expect(page.locator(".said.error").last).to_contain_text(re.compile("plus de crédit.*Choisir le modèle"))
