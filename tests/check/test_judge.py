import json
import re

import pytest

from AgentReact.session.checking import sources_of
from tests.servers import Reply, call, together, write
from tests.session.test_headless import ScriptedFrontEnd, opened
from tests.student import EXCERPTS, PESTS, SENSORS, TIMERS

REWORDED = "Six sondes d'humidité ont été posées par mes soins [@S1]."
MISREAD = "Nadia Roux a installé les six sondes d'humidité [@S1]."
WRONG = "La serre abrite 1 500 plants de tomates [@S1]."
RIGHT = "La serre abrite 1 200 plants de tomates."
AGAINST = {"verdict": "reversed", "raison": "c'est l'étudiante", "source": "J'ai installé six sondes d'humidité"}


def ruling(default="ok", **by_word):
    """A judge that answers each sentence by a word of it."""

    def reply(request):
        asked = re.findall(r"(?m)^(\d+)\. (.*)", request["messages"][1]["content"].partition("Phrases :")[2])
        return json.dumps({n: next((by_word[one] for one in by_word if one in text), default) for n, text in asked})

    return reply


def mend(title, *fixes):
    return call("mend_sentences", title=title, fixes=list(fixes))


def check(student, text, *flags):
    return student.run("check", str(student.save("brouillon.md", text)), *flags)


def test_the_students_own_sentences_cost_no_call(student, chat):
    chat.script(write("Serre", f"{SENSORS} {PESTS}"))
    student.ask("o")
    assert chat.of("judge") == []


def test_one_call_reads_every_reworded_sentence_with_whole_sources_and_no_conversation(intern, chat):
    intern.settings |= chat.settings
    text = "J'ai pris un outil de sauvegarde [@S13]. Il a fallu le régler hier [@S13].\n\nCe fut utile à l'équipe."
    chat.script(write("Sauvegardes", text))
    intern.ask("o")
    (asked,) = (request["messages"][1]["content"] for request in chat.of("judge"))
    assert all(week.text[-60:] in asked for week in intern.notes.journal.weeks.values()) and "règle :" not in asked
    assert len(re.findall(r"(?m)^\d\. ", asked.partition("Phrases :")[2])) == 3 and "Rédige mon rapport" not in asked


@pytest.mark.parametrize(
    ("verdict", "findings", "doubts"),
    [
        ("ok", 0, 0),
        ("general", 0, 0),
        (AGAINST, 1, 0),
        (AGAINST | {"source": "Nadia n'a jamais touché aux sondes"}, 0, 1),
        (AGAINST | {"certain": False}, 0, 1),
        ({"verdict": "unsupported", "raison": "inventé"}, 1, 0),
    ],
)
def test_a_verdict_is_sure_only_if_the_source_shows_it(student, chat, verdict, findings, doubts):
    chat.defaults["judge"] = ruling(verdict)
    found = check(student, MISREAD, "--model", "--json").json
    assert (len(found["findings"]), len(found["doubts"]), found["judged"]["model"]) == (findings, doubts, 1)


def test_it_overrules_any_rule_but_a_missing_citation(student, chat):
    chat.defaults["judge"] = ruling()
    found = check(student, f"{WRONG}\n\nJ'ai posé des sondes [@S9].", "--model", "--json").json
    assert [one["kind"] for one in found["findings"]] == ["citation"]


@pytest.mark.parametrize("reply", ["Hum.", Reply(), '{"1": {"verdict": ["ok"]}}'])
def test_a_reply_that_cannot_be_read_leaves_the_rules_word(student, chat, reply):
    chat.defaults["judge"] = reply
    found = check(student, WRONG, "--model", "--json").json
    assert (len(found["findings"]), found["judged"]["model"]) == (1, 0)


def test_a_verdict_is_remembered_until_its_sentence_or_its_source_changes(student, chat):
    chat.defaults["judge"] = ruling(Nadia=AGAINST)
    chat.script(*[write("Serre", f"{REWORDED} {MISREAD}")] * 3)
    student.ask(flags=["--yes"])
    assert "c'est l'étudiante" in student.run("check").out and "c'est l'étudiante" in student.run("export").out
    student.note("semaine_2.md", "Rempotage des courgettes.")
    student.run("check", "--model")
    assert len(chat.of("judge")) == 1
    student.note("semaine_1.md", "Nadia Roux a posé six sondes d'humidité.")
    assert student.run("check").status == 0
    student.run("check", "--model")
    assert len(chat.of("judge")) == 2


def test_drafts_that_come_together_are_read_in_one_call(student, chat):
    chat.defaults["judge"] = ruling()
    chat.script(together(write("Un", REWORDED), write("Deux", "Les poivrons ont subi des pucerons [@S3].")))
    student.ask(flags=["--yes"])
    assert len(chat.of("judge")) == 1 and "poivrons ont subi" in chat.seen("judge")


def test_check_asks_the_model_only_when_told_to_and_never_a_small_one(student, chat):
    assert (check(student, REWORDED).status, chat.requests) == (0, [])
    assert "rapport setup" in check(student, REWORDED, "--model", "--offline").err
    student.settings["LLM_MODEL"] = "petit-3b"
    assert "juge mal" in check(student, REWORDED, "--model").err
    chat.script(write("Serre", REWORDED))
    assert "Chaque phrase et sa source" in student.ask("o").out and chat.of("judge") == []


def test_the_writer_mends_one_sentence_and_the_rest_stays(student, chat):
    chat.script(
        write("Serre", f"{SENSORS} {WRONG}\n\n- **Lutte** : {PESTS}"), mend("Serre", {"number": 2, "text": RIGHT})
    )
    run = student.ask("o")
    assert (
        f"{SENSORS} {RIGHT[:-1]} [@S1].\n\n- **Lutte** : {PESTS}" in student.report and run.out.count("o accepter") == 1
    )


def test_a_returned_draft_is_mended_after_a_restart(student, chat):
    chat.script(write("Serre", f"{WRONG} {TIMERS}"), mend("Serre", {"number": 1}))
    assert student.ask().status == 3
    student.run(answers=["o"])
    assert student.report.endswith(f"## Serre\n\n{TIMERS}\n")


@pytest.mark.parametrize(
    ("quote", "returns"), [("La serre abrite 1 200 plants", 1), ("La serre abrite 1 500 plants", 2)]
)
def test_the_writer_may_stand_by_a_sentence_with_the_sources_words(student, chat, quote, returns):
    chat.script(write("Serre", WRONG), *[mend("Serre", {"number": 1, "quote": quote})] * returns)
    run = student.ask("o")
    assert run.out.count("renvoyé ce brouillon") == returns and WRONG in student.report
    assert ("L'auteur maintient" in run.out, "Écarts avec vos notes" in run.out) == (returns == 1, returns == 2)


def test_a_fix_for_no_returned_sentence_is_an_error(student, chat):
    chat.script(mend("Serre", {"number": 1}), write("Serre", f"{SENSORS} {WRONG}"), mend("Serre", {"number": 1}))
    student.ask()
    assert "aucun brouillon" in chat.results()[0] and "la phrase 1 n'est pas à corriger" in chat.results()[2]


def test_a_doubt_is_not_sent_back(student, chat):
    chat.defaults["judge"] = ruling(AGAINST | {"certain": False})
    chat.script(write("Serre", MISREAD))
    run = student.ask("o")
    assert "À relire" in run.out and "renvoyé" not in run.out


def test_a_draft_goes_back_twice_then_to_the_student(student, chat):
    chat.script(*(write("Serre", f"{WRONG}{' Voilà.' * turn}") for turn in range(3)))
    run = student.ask("o")
    assert sum("1 200" in result for result in chat.results(2)) == 2
    assert run.out.count("o accepter") == 1
    assert "Source : (sem. 1) La serre abrite 1 200 plants" in run.out
    assert "1 500" in student.report


def test_under_yes_what_remains_is_listed_at_the_end(student, chat):
    chat.script(*[write("Serre", WRONG)] * 3)
    assert "1 500" in student.ask(flags=["--yes"]).out.rpartition("Terminé.")[2]


def test_a_ruling_outlives_a_further_answer(student, chat):
    student.save("complements.md", "Nos yaourts se gardent trente jours, et le client en exige vingt-quatre.")
    student.save(
        "rapport/rapport.md", "## Stock\n\nLa marge du client sur nos yaourts est de neuf jours [@complements]."
    )
    chat.script('{"1": "ok"}', role="judge")
    assert student.run("check").status == 1 and student.run("check", "--model").status == 0
    student.run(answers=["/note La serre est chauffée au bois."])
    assert student.run("check").status == 0


def test_a_sentence_opens_the_very_words_that_the_judge_gave_or_none(student, chat, monkeypatch):
    invented = "La serre de Verdana fut très accueillante [@S1]."
    student.save("rapport/rapport.md", f"## Serre\n\n{REWORDED} {invented}\n\n## Lutte\n\nIl y eut des pucerons [@S3].")
    quotations = {
        "posées": ["INSTALLE six sondes d’humidite", "des mots inventés"],
        "accueillante": ["un vrai paradis"],
    }
    chat.defaults["judge"] = ruling(**quotations)
    student.run("check", "--model")
    _, sentences = sources_of(opened(student, ScriptedFrontEnd(), monkeypatch), "1")
    shown = {sentence["number"]: (sentence["standing"], sentence["source"]) for sentence in sentences}
    assert shown == {1: ("supported", "[@S1] installé six sondes d'humidité"), 2: ("unread", "")}
    assert len(chat.of("judge")) == 1


def test_in_a_small_window_the_judge_gets_what_is_cited(intern, chat):
    intern.save("rapport/rapport.md", "## Sauvegardes\n\nJ'ai pris un outil de sauvegarde [@S13].")
    intern.run("check", "--model", **chat.settings | EXCERPTS)
    (asked,) = (request["messages"][1]["content"] for request in chat.of("judge"))
    assert intern.notes.journal.weeks[13].text in asked and intern.notes.journal.weeks[2].text not in asked


def test_a_finding_outlives_an_unrelated_note_and_falls_to_one_that_says_it(student, chat):
    invented = "J'ai formé deux apprentis à la greffe des rosiers."
    chat.script(ruling({"verdict": "unsupported", "raison": "inventé"}), role="judge")
    text = invented.replace("deux", "des").replace(".", " [@S1].")
    assert check(student, text, "--model", "--json").json["findings"]
    student.save("complements.md", "## Ajouts\n\nLe parking est grand.")
    assert check(student, text, "--json").json["findings"]
    student.note("semaine_1_suite.md", f"# Semaine 1\n\n{invented.replace('deux', 'des')}")
    assert not check(student, text, "--json").json["findings"]
