import pytest

from AgentReact.report.plan.sections import read_plan
from AgentReact.tools.drafts import mended
from tests.servers import call, write
from tests.student import EXCERPTS, PESTS, SENSORS


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *(
            (one, "[@S3]")
            for one in ("[S3]", "【S3】", "【S3†notes】", "(@S3)", "[^S3]", "[[S3]]", "[Semaine 3]", "[source : S03]")
        ),
        *((one, "[@S1; @S2]") for one in ("[S1, S2]", "[semaines 1 et 2]", "[S1-S2]")),
        ("[@semaine 9]", "[@S9]"),
        ("[semaine_1.md]", "[@semaine_1.md]"),
        *(
            (one, one)
            for one in ("(S3)", "[3]", "`[S3]`", "[S3](lien)", "tab[s3]", "[confidentiel 1]", "[@S1-S3]", "[^1]")
        ),
    ],
)
def test_citations_are_respelled_and_nothing_else(student, encoders, written, meant):
    assert mended(f"Un fait {written}.", student.snapshot(encoders).corpus) == f"Un fait {meant}."


@pytest.mark.parametrize("language", ["markdown", "", "text"])
def test_a_fenced_draft_is_checked(student, chat, language):
    chat.script(write("Un", f"```{language}\n## Un\n\nJ'ai déployé Kubernetes [@S1].\n```"))
    student.ask(flags=["--yes"])
    assert student.report == "" and "Kubernetes" in chat.results()[0]


def test_a_part_that_is_code_stays_code(student, chat):
    chat.script(write("Annexes", code := "```python\nprint(sondes[S1])\n```"))
    student.ask(flags=["--yes"])
    assert code in student.report


def test_a_whole_report_in_one_call_is_approved_part_by_part(student, chat):
    chat.script(write("Rapport de stage", f"# Mon rapport\n\n## Sondes\n\n{SENSORS}\n\n## Pucerons\n\n{PESTS}"))
    student.ask("n", "o")
    assert student.report == f"# Rapport de stage\n\n## Pucerons\n\n{PESTS}\n"


def test_a_missions_own_conclusion_is_not_split_off(student, chat):
    chat.script(call("propose_plan", sections=[{"title": one} for one in ("Introduction", "Sondes", "Conclusion")]))
    chat.script(write("Sondes", f"### Introduction\n\n{SENSORS}\n\n### Conclusion\n\n{PESTS}"))
    student.ask(flags=["--yes"])
    assert student.report.count("\n## ") == 1


@pytest.mark.parametrize(
    "sections",
    [
        '[{"title": "Un", "weeks": [1, 2]}]',
        "[{'title': 'Un', 'weeks': '1-2'},]",
        [{"title": "Un", "weeks": ["S1", "S2"]}],
    ],
)
def test_a_plan_in_another_form(student, chat, sections):
    chat.script(call("propose_plan", sections=sections))
    student.ask(flags=["--yes"])
    assert [(one.title, one.weeks) for one in read_plan(student.workspace)] == [("Un", (1, 2))]


def test_a_part_in_the_wrong_language_goes_back(student, chat):
    english = "I installed six of the probes and linked them to Grafana, with the help of my tutor [@S1]."
    chat.script(write("Un", english), write("Abstract", english))
    student.ask(flags=["--yes"])
    assert "le rapport est en français" in chat.results(1)[0]
    assert "## Un" not in student.report and english in student.report


def test_a_tool_that_cannot_work_is_not_offered_but_is_answered(student, chat):
    chat.script(call("internet_search", query="Verdana"), write("Un", SENSORS))
    student.ask(flags=["--yes"], **EXCERPTS)
    first, last = ({tool["function"]["name"] for tool in chat.of("agent")[at]["tools"]} for at in (0, -1))
    assert "internet_search" not in first | last and {"move_part", "remove_part", "edit_part"} <= last - first
    assert "indisponible" in chat.results(1)[0]
