import pytest

from AgentReact.writers.requests import Wish, asks_for_writing, understand

REPORT = "# Rapport\n\n## Introduction\n\nUn.\n\n## Sondes\n\nDeux.\n\n## Pucerons\n\nTrois.\n"


def told(understood):
    if isinstance(understood, list):
        return " ".join(f"{one.change.name} {one.title}" for one in understood)
    return (
        understood.name
        if isinstance(understood, Wish)
        else f"{understood['name']} {understood['args'].get('title', '')}".strip()
    )


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("Peux-tu supprimer la partie 2 ?", "remove_part 2"),
        ("Supprime les « je » de la partie 2", "OTHER 2"),
        ("Ne supprime pas la partie 2", "UNKNOWN"),
        ("Déplace Pucerons avant la partie 1", "move_part 2"),
        ("Déplace la dernière phrase de la partie 1 dans la partie 2", "OTHER 1 OTHER 2"),
        ("Raccourcis les parties 1 et 2", "SHORTEN 1 SHORTEN 2"),
        ("Raccourcis la partie 9 du rapport", "UNCLEAR_CHANGE"),
        ("Dans la partie 2, précise que la dose a été réduite", "OTHER 2"),
        ("Merci, l'introduction est très bien", "UNKNOWN"),
        ("Rédige mon rapport, avec une partie sur les limaces", "WRITE"),
        ("Ajoute une partie sur les limaces", "OTHER Les limaces"),
        ("Qu'est-ce que tu changerais dans l'introduction ?", "search_in_files"),
    ],
)
def test_what_code_understands(student, encoders, message, meant):
    student.save("rapport/rapport.md", REPORT)
    assert told(understand(message, student.snapshot(encoders))) == meant


@pytest.mark.parametrize(
    ("message", "asks"),
    [
        ("Bonjour, peux-tu rédiger mon rapport ?", True),
        ("Continue", True),
        ("Avant de commencer, pose-moi des questions", False),
        ("Explique-moi le plan", False),
        ("N'écris rien pour l'instant", False),
        ("Comment améliorer mon rapport ?", False),
    ],
)
def test_only_a_plain_order_owes_work(student, encoders, message, asks):
    assert asks_for_writing(message, student.snapshot(encoders)) == asks


def test_a_subpart_does_not_name_its_part(student, encoders):
    student.save("rapport/rapport.md", REPORT + "\n### Coccinelles\n\nQuatre.\n")
    moved = understand("Déplace la partie 2.1 avant la partie 2", student.snapshot(encoders))
    assert (moved["name"], moved["args"]["title"], moved["args"]["target"]) == ("move_part", "2.1", "2")
