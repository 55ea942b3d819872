import json

import pytest

QUESTIONS = """# Questions du jury

## 1. Quel est le rendement ?

- Le rendement réel des tomates est de 71 %, et non de 62 % [@S3].

Relance : Qui le confirme ?

## 2. Et les pucerons ?

- J'ai lâché des coccinelles dans le tunnel nord, et les pucerons ont disparu en 90 minutes [@S3].
"""
RIGHT = "Le rendement réel des tomates est de 71 %."
WRONG = "J'ai lâché des coccinelles dans le tunnel nord, et les pucerons ont disparu en 20 minutes."


@pytest.fixture
def student(student):
    student.save("rapport/rapport.md", f"## Bilan\n\n{RIGHT}\n")
    student.save("rapport/questions.md", QUESTIONS)
    return student


def test_with_no_model_figures_are_checked_and_the_weak_question_comes_first(student):
    run = student.run("rehearse", answers=[RIGHT, "", WRONG, "Ma grand-mère élevait des abeilles noires."])
    first, second = run.out.split("Question 2 sur 2")
    assert "Abordé" in first and "Inexact" not in first and "Relance : Qui le confirme ?" in first
    assert "Inexact" in second and "90 minutes" in second and "abeilles noires" in second and "/note" in second
    again = student.run("rehearse", answers=["stop"]).out
    assert "à revoir" in again and "Et les pucerons" in again and "Quel est le rendement" not in again


def test_a_model_is_believed_only_where_it_quotes_the_notes(student, chat):
    heard = {
        "juste": [{"dit": "71 %", "source": "Le rendement réel des tomates est de 71 %"}],
        "faux": [{"dit": "des tomates", "source": "Il s'agissait de courgettes."}],
        "manque": [{"source": "Les courbes de Grafana le confirment."}],
        "relance": "Comment le savez-vous ?",
    }
    chat.script(json.dumps(heard), role="hearing")
    run = student.run("rehearse", answers=[f"{RIGHT} Appelez le 06 39 98 12 34."])
    assert "Juste : 71 %" in run.out and "Manque : [@S3] Les courbes" in run.out and "courgettes" not in run.out
    assert "Relance : Comment le savez-vous ?" in run.out and "06 39" not in chat.seen()


def test_questions_as_a_student_types_them(student):
    student.save(
        "rapport/questions.md", "## Technique\n\n1. Pourquoi six sondes ?\n\n## Et après ?\n\nRien ne change [@S3]."
    )
    run = student.run("rehearse", answers=["", ""])
    assert "sur 2" in run.out and "Pourquoi six sondes ?" in run.out and "- Rien ne change [@S3]." in run.out


def test_the_model_has_all_the_notes_and_no_sentence_is_both_right_and_absent(student, chat):
    source = {"dit": "le rendement est de 71 %", "source": "Le rendement réel des tomates est de 71 %"}
    chat.script(json.dumps({"juste": [source], "manque": [source], "nouveau": [RIGHT]}), role="hearing")
    run = student.run("rehearse", answers=[RIGHT])
    assert "Juste" in run.out and "Manque" not in run.out and "/note" not in run.out
    assert "1 200 plants" in chat.seen("hearing") and "Netafim" in chat.seen("hearing")
