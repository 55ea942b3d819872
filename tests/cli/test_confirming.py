from tests.servers import write
from tests.student import PESTS, SENSORS

ADDED = "J'ai tracé les courbes des sondes sous Matlab [@S1]."
WRONG = "La serre abrite 1 500 plants de tomates [@S1]."


def test_one_key_shows_each_sentence_beside_its_source_the_least_supported_first(student, chat):
    chat.script(*[write("Serre", f"{PESTS} J'ai installé six sondes neuves et fragiles [@S1]. {WRONG}")] * 3)
    before, _, shown = student.ask("v", "o").out.partition("Chaque phrase et sa source")
    assert "‹" not in before and shown.index("3. contredit") < shown.index("\n2. ")
    assert "abrite ‹1 500› plants de tomates.\n↳ (sem. 1) La serre abrite 1 200" in shown
    assert "sondes ‹neuves› et ‹fragiles›" in shown and "mot pour mot de vos notes : 1" in shown


def test_a_sentence_confirmed_at_its_approval_is_not_pointed_out_again(student, chat):
    chat.script(*[write("Serre", f"{SENSORS} {ADDED}")] * 3)
    run = student.ask("c 9", "c 2", "o")
    assert "de 1 à 2" in run.err and "/note TEXTE" in run.out
    checked = student.run("check", "--json").json
    assert (checked["findings"], checked["judged"]["student"]) == ([], 1)


def test_confirming_from_check_and_from_the_conversation(student):
    student.save("rapport/rapport.md", f"## Serre\n\n{WRONG} {ADDED} J'ai semé du blé [@S8].")
    assert "phrase 1" not in student.run("check", "--confirm", "1").out
    assert "ne se confirme pas" in student.run(answers=["/confirmer 2", "/confirmer 3"]).err
    assert [one["number"] for one in student.run("check", "--json").json["findings"]] == [3]
    assert "2. soutenu" in student.run(answers=["/sources 1"]).out


def test_what_the_student_types_is_final_and_checked(student, chat):
    chat.script(write("Serre", SENSORS))
    run = student.ask(f"m {SENSORS} {WRONG} {ADDED}")
    assert ADDED in student.report and "la source dit « 1 200 »" in run.out
    assert run.out.partition("Ceci vient de vous")[2].count("\n- ") == 1


def test_a_kept_fact_needs_no_new_citation(student):
    student.save("rapport/rapport.md", f"## Serre\n\n{ADDED}")
    student.run(answers=["/note J'ai tracé les courbes des sondes sous Matlab."])
    assert student.run("check", "--json").json["findings"] == []
