import threading

import pytest

from tests.servers import Reply, call, summaries, together, weeks_in


def test_one_call_for_several_weeks_and_only_changed_weeks_again(student, chat):
    names = {"tools": ["Grafana", "Kubernetes"], "organisations": ["Verdana"]}
    chat.defaults["preparation"] = lambda request: together(
        *(call("write_week_summary", week=week, summary="Du travail.", **names) for week in weeks_in(request))
    )
    student.run()
    assert len(chat.requests) == 1
    assert "Du travail." in student.read("rapports_resumes/semaine_02.md")
    tools = student.read("rapports_resumes/rapport_outils.txt")
    assert "Grafana : semaines 1, 3" in tools and "Verdana : semaine 1" in tools and "Kubernetes" not in tools
    student.note("semaine_2.md", "Rempotage des courgettes.")
    (student.workspace.notes / "semaine_3.md").unlink()
    student.run()
    student.run()
    assert len(chat.requests) == 2
    assert "courgettes" in chat.requests[-1]["messages"][-1]["content"]
    assert sorted(path.name for path in student.workspace.summaries.iterdir()) == [
        "rapport_outils.txt",
        "semaine_01.md",
        "semaine_02.md",
    ]


def test_the_conversation_starts_clean(student, chat):
    student.ask()
    assert [message["role"] for message in chat.of("agent")[0]["messages"]] == ["system", "user"]
    assert "Un résumé." not in chat.seen("agent")


def test_weeks_that_one_call_left_out_are_summarised_in_batches_within_the_bound(intern, chat):
    pair, lock, counts = threading.Barrier(2), threading.Lock(), [0]

    def reply(request):
        with lock:
            counts.append(counts[-1] + 1)
        pair.wait(30)
        with lock:
            counts.append(counts[-1] - 1)
        return summaries(request)

    chat.script("[]", role="summaries")
    chat.script(summaries, role="preparation")
    chat.defaults["preparation"] = reply
    assert intern.run(**chat.settings, LLM_CONCURRENCY="2").status == 0
    assert (max(counts), len(chat.of("preparation"))) == (2, 3)


def test_a_week_is_never_skipped(student, chat):
    chat.script(Reply(), Reply(), Reply(), role="preparation")
    chat.defaults["preparation"] = call("search_in_files", query="pucerons sur les poivrons")
    student.run()
    assert "sondes" in student.read("rapports_resumes/semaine_01.md")
    assert "pucerons" in student.read("rapports_resumes/semaine_03.md")


def test_a_web_search_in_preparation_is_approved_across_a_restart(student, chat, web):
    chat.script(call("internet_search", query="Verdana"), role="preparation")
    assert student.run().status == 3
    assert web.queries == []
    assert student.run(answers=["o"]).status == 0
    assert (web.queries, len(chat.requests)) == (["Verdana"], 2)
    assert "1987" in chat.requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    "reply",
    [
        "**Semaine 1** : PREMIÈRE.\n\n## Semaine 3 (mars)\nDERNIÈRE.\nSemaine 8 : aucune.",
        Reply("Semaine 1 : PREMIÈRE.\nSemaine 3 : DERNIÈRE.\nSemaine 2 : coup", finish="length"),
        together(
            *(
                call("write_week_summary", week=week, summary=text)
                for week, text in [(3, "DERNIÈRE."), ("S1", "PREMIÈRE.")]
            )
        ),
    ],
)
def test_a_week_left_out_gets_the_students_sentences_and_no_further_call(student, chat, reply):
    chat.script(reply, role="preparation")
    student.run()
    first, second, third = (student.read(f"rapports_resumes/semaine_0{week}.md") for week in (1, 2, 3))
    assert first.endswith("\n\nPREMIÈRE.\n") and "programmateurs" in second and third.endswith("\n\nDERNIÈRE.\n")
    assert len(chat.requests) == 1


def test_a_batch_that_overflows_is_split(intern, chat):
    settings, chat.window = chat.settings, 4000
    assert "je la raccourcis" in intern.run(**settings).err
    assert all("Un résumé." in path.read_text("utf-8") for path in intern.workspace.summaries.glob("semaine_*"))
