import json
import re

from tests.servers import Failure, call, size_of, together, write
from tests.student import EXAMPLE, EXCERPTS, PESTS, SENSORS, TIMERS

FILES = sorted(f"documents_projet/{path.name}" for path in (EXAMPLE / "documents_projet").glob("s*"))


def read_all(chat, times=1):
    paths = FILES * times
    chat.script(
        *(together(*(call("read_file", path=path) for path in paths[at : at + 3])) for at in range(0, len(paths), 3))
    )
    return len(chat.queues["agent"])


def test_every_note_twice_in_8000_tokens(intern, chat):
    chat.window = 8_000
    turns = read_all(chat, times=2)
    assert intern.inquire(**chat.settings).status == 0
    assert (chat.refused, len(chat.of("agent"))) == ([], turns + 1)
    for number in range(1, turns):
        assert all(result.startswith("<donnees>") for result in chat.results(number)[-3:])
    summarised = re.findall(r"Assistant : read_file [^\\]*\\\"path\\\": \\\"([^\\]+)", chat.seen("condense"))
    assert summarised and summarised == (FILES * 2)[::3][: len(summarised)]
    assert all("Regarde mes notes." in json.dumps(one, ensure_ascii=False) for one in chat.of("agent"))


def test_an_offloaded_result_is_reopened(intern, chat):
    chat.window = 8_000
    read_all(chat)
    chat.queues["agent"][3:] = [lambda request: call("read_file", path=re.search(r"\.rapport/\S+", str(request))[0])]
    intern.ask(**chat.settings)
    assert intern.read(FILES[0]).strip() in chat.results()[-1]


def test_a_failed_summary_drops_nothing(student, chat):
    chat.defaults["condense"] = Failure(400, "no")
    student.run(answers=[f"Consigne numéro {number}." for number in range(43)])
    assert chat.of("condense")
    assert all(f"numéro {number}." in str(chat.of("agent")[-1]) for number in range(43))


def test_an_overflow_shortens_and_tries_again(intern, chat):
    turns = read_all(chat)
    settings, chat.window = chat.settings, 9_000
    run = intern.inquire(**settings)
    assert (run.status, len(chat.of("agent"))) == (0, turns + 1)
    assert 0 < len(chat.refused) < 4


def test_what_a_request_has_read_stays_until_a_later_one_changes_something(student, chat):
    chat.script(call("get_skill", name="Revision"), write("Un", PESTS), write("Deux", SENSORS), "Fait.", "Fait.")
    chat.script(write("Trois", TIMERS))
    student.run("--yes", answers=["Écris deux parties.", "Et une autre."])
    has_the_skill = ["Raccourcir : retire" in str(request) for request in chat.of("agent")]
    assert has_the_skill[:4] == [False, True, True, True] and not has_the_skill[-1]


def test_500_steps_leave_a_small_store(student, chat):
    chat.script(*(call("read_file", path="semaine_1.md", page=number) for number in range(500)))
    student.ask()
    sizes = list(map(size_of, chat.of("agent")))
    assert len(sizes) == 501
    assert max(sizes[400:]) < 1.1 * max(sizes[:100])
    assert sum(path.stat().st_size for path in student.workspace.data.glob("conversation*")) < 2**20


def test_an_accepted_draft_and_notes_already_given_are_not_sent_again(student, chat):
    chat.script(call("propose_plan", sections=[{"title": "Sondes", "weeks": [1]}, {"title": "Pucerons", "weeks": [3]}]))
    chat.script(write("Sondes", f"{SENSORS}\n\n" * 8), call("search_in_files", query="pucerons et coccinelles"))
    student.ask(flags=["--yes"], **EXCERPTS)
    request = chat.of("agent")[3]
    assert SENSORS not in str(request["messages"][2:]) and "déjà dans le point de situation" in chat.results(3)[-1]
    assert "propose_plan" not in str(request["tools"])
