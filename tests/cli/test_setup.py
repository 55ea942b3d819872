import pytest

from AgentReact.models.providers import PROVIDERS
from tests.servers import Failure, call


def set_up(student, chat, model=""):
    student.settings.clear()
    return student.run("setup", answers=["5", f"{chat.url}/v1", "", model, ""])


def test_a_listed_model_is_chosen_and_a_whole_round_tried(student, chat):
    chat.models = [{"id": "b", "created": 2}, {"id": "a", "created": 1, "max_model_len": 20000}, {"id": "a-embed"}]
    chat.script(call("list_files", folder="documents_projet"))
    run = set_up(student, chat, "2")
    assert run.status == 0 and "a-embed" not in run.out
    assert [message["role"] for message in chat.requests[-1]["messages"]] == ["user", "assistant", "tool"]
    assert {"LLM_MODEL=a", "LLM_CONTEXT=20000"} <= set(student.read(".env").split("\n"))


@pytest.mark.parametrize("replies", [[Failure(401)], [call("list_files"), Failure(400, "no tool results here")]])
def test_a_failed_setup_writes_nothing(student, chat, replies):
    chat.script(*replies)
    assert set_up(student, chat).status == 1
    assert not (student.root / ".env").exists()


@pytest.mark.parametrize("reply", ["Je ne sais pas appeler d'outil.", Failure(400, "it does not support tools")])
def test_a_model_that_calls_no_tool_is_kept_as_a_guided_one(student, chat, reply):
    chat.script(reply)
    assert "guidée" in set_up(student, chat).out
    student.ask(flags=["--yes"], **dict(line.split("=") for line in student.read(".env").split()))
    assert len(chat.of("agent")) == 1 and "sondes" in student.report


@pytest.mark.parametrize(
    ("platform", "advice"), [("linux", "ollama serve"), ("darwin", "curseur"), ("win32", "curseur")]
)
def test_advice_suits_the_system(monkeypatch, platform, advice):
    monkeypatch.setattr("sys.platform", platform)
    assert advice in next(one for one in PROVIDERS if one.name == "Ollama").advice
