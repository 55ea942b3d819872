import threading

from tests.servers import Reply, call


def test_one_call_a_week_and_only_changed_weeks_again(student, chat):
    chat.defaults["preparation"] = call(
        "write_week_summary", summary="Du travail.", tools=["Grafana", "Kubernetes"], organisations=["Verdana"]
    )
    student.run()
    assert len(chat.requests) == 3
    assert "Du travail." in student.read("rapports_resumes/semaine_02.md")
    tools = student.read("rapports_resumes/rapport_outils.txt")
    assert "Grafana : semaines 1, 3" in tools and "Verdana : semaine 1" in tools and "Kubernetes" not in tools
    student.note("semaine_2.md", "Rempotage des courgettes.")
    (student.workspace.notes / "semaine_3.md").unlink()
    student.run()
    student.run()
    assert len(chat.requests) == 4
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


def test_weeks_are_summarised_together_within_the_bound(intern, chat):
    pair, lock, counts = threading.Barrier(2), threading.Lock(), [0]

    def reply(request):
        with lock:
            counts.append(counts[-1] + 1)
        pair.wait(30)
        with lock:
            counts.append(counts[-1] - 1)
        return "Un résumé."

    chat.script("Le premier, seul.", role="preparation")
    chat.defaults["preparation"] = reply
    assert intern.run(**chat.settings, LLM_CONCURRENCY="2").status == 0
    assert (max(counts), len(chat.requests)) == (2, 25)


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
    assert (web.queries, len(chat.requests)) == (["Verdana"], 4)
    assert "1987" in chat.requests[-1]["messages"][-1]["content"]
