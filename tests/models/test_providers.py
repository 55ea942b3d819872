"""The habits of hosted providers, as their documentation and their users describe them."""

import json
from datetime import date, timedelta

import pytest

from AgentReact.models.pacing import Pace
from AgentReact.models.providers import PROVIDERS, ranked
from tests.servers import Failure, Reply, call, role_of, size_of, write
from tests.student import PESTS, SENSORS

SEAL = "c2VhbGVkLXRob3VnaHQtMDEyMzQ1Njc4OWFiY2RlZkFCQ0RFRg0Zx9Qk3Lm7Pw=="  # It looks like a secret.
SIGNED = {"extra_content": {"google": {"thought_signature": SEAL}}}


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr("AgentReact.models.client.sleep", (slept := []).append)
    return slept


def own_messages(request):
    return [message for message in request.get("messages", []) if message["role"] == "assistant"]


def test_attachments_go_back_across_a_restart_and_to_no_other_model(student, chat):
    chat.script(Reply(calls=write("Un", SENSORS).calls, attached={"reasoning_content": "Voyons."}, signature=SIGNED))
    assert student.ask().status == 3
    student.run(answers=["o"])
    sent = own_messages(chat.requests[-1])[0]
    assert (sent["reasoning_content"], sent["tool_calls"][0]["extra_content"]) == ("Voyons.", SIGNED["extra_content"])
    student.run("--prompt", "Bonjour", LLM_MODEL="autre")
    assert own_messages(chat.requests[-1]) and "Voyons" not in json.dumps(chat.requests[-1])


@pytest.mark.parametrize(
    ("is_wrong", "body"),
    [
        (
            lambda request: request.get("reasoning_effort") != "none",
            {"error": {"message": "Tools are not supported. Use /v1/responses or set reasoning_effort to 'none'."}},
        ),
        (
            lambda request: "stream_options" in request,
            {
                "object": "error",
                "message": {"detail": [{"type": "extra_forbidden", "loc": ["body", "stream_options"]}]},
            },
        ),
        (
            lambda request: any("reasoning" in one for one in own_messages(request)),
            {"error": {"message": "for 'role:assistant', property 'reasoning' is unsupported"}},
        ),
        (
            lambda request: any("reasoning_content" not in one for one in own_messages(request)),
            {"error": {"message": "The `reasoning_content` must be passed back."}},
        ),
        (
            lambda request: any(
                "extra_content" not in two for one in own_messages(request) for two in one.get("tool_calls", [])
            ),
            [{"error": {"code": 400, "message": "A call is missing its thought_signature."}}],
        ),
    ],
)
def test_a_refusal_teaches_once(student, chat, is_wrong, body):
    chat.objection = lambda request: is_wrong(request) and Failure(400, body=body)
    for title, text in [("Un", SENSORS), ("Deux", PESTS)]:
        chat.script(Reply(calls=write(title, text).calls, attached={"reasoning": "Voyons."}))
        assert student.ask(flags=["--yes"]).status == 0
        assert text in student.report
    assert len(chat.objected) == 1


def test_a_refusal_that_teaches_nothing_is_quoted_and_nothing_is_kept(student, chat):
    chat.objection = lambda request: Failure(400, "stream_options is odd today")
    run = student.ask()
    assert (run.status, len(chat.objected)) == (1, 2) and "odd today" in run.err
    chat.objection = lambda request: None
    student.ask()
    assert "stream_options" in chat.requests[-1]


def test_the_responses_api(student, chat):
    student.run()
    refusals = {
        None: "Use /v1/responses or set reasoning_effort to 'none'.",
        "none": "'reasoning_effort' cannot be none.",
    }
    chat.objection = lambda request: "messages" in request and Failure(400, refusals[request.get("reasoning_effort")])
    thought = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": SEAL}
    arguments = json.dumps({"title": "Un", "content": SENSORS})
    asked = {"type": "function_call", "call_id": "call_1", "name": "append_part_to_report", "arguments": arguments}
    usage = {"input_tokens": 4500, "output_tokens": 7, "total_tokens": 4507}
    response = {"id": "resp_1", "object": "response", "created_at": 0, "model": "scripted", "output": []}
    response |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": []}
    usage |= {"input_tokens_details": {"cached_tokens": 0}, "output_tokens_details": {"reasoning_tokens": 0}}
    end = {"type": "response.completed", "response": response | {"status": "completed", "usage": usage}}
    steps = [
        ("output_item.added", 0, {"item": thought | {"encrypted_content": None}}),
        ("output_item.done", 0, {"item": thought}),
        ("output_item.added", 1, {"item": asked | {"id": "fc_1", "arguments": ""}}),
        ("function_call_arguments.delta", 1, {"item_id": "fc_1", "delta": arguments}),
        ("output_item.done", 1, {"item": asked | {"id": "fc_1"}}),
    ]
    chat.responses.append([*({"type": f"response.{kind}", "output_index": at} | rest for kind, at, rest in steps), end])
    failure = {"status": "failed", "error": {"code": "server_error", "message": "?"}}
    chat.responses.append([{"type": "response.failed", "response": response | failure}])
    said = {
        "type": "response.output_text.delta",
        "output_index": 0,
        "content_index": 0,
        "item_id": "m",
        "delta": "Fini.",
    }
    chat.responses += [[said, end]] * 2
    assert student.ask().status == 3
    run = student.run(answers=["o"])
    assert SENSORS in student.report and "Fini." in run.out and "9 000 jetons lus" in run.out
    last = chat.responses_requests[1]
    assert last["store"] is False and last["tools"][0]["name"] == "list_files" and len(chat.objected) == 3
    assert last["input"][-3] == thought and json.loads(last["input"][-2]["arguments"]) == json.loads(arguments)
    assert (last["input"][-1]["type"], last["input"][-1]["call_id"]) == ("function_call_output", "call_1")


@pytest.mark.parametrize(
    ("failure", "told"),
    [
        (Failure(429, body={"error": {"message": "Over quota.", "type": "insufficient_quota"}}), "crédit"),
        (Failure(403, body={"object": "error", "message": "No.", "type": "tier_not_allowed"}), "votre offre"),
        (Failure(429, "Rate limit exceeded", {"x-ratelimit-limit-req-minute": "0"}), "votre offre"),
        (Failure(400, body=[{"error": {"code": 400, "message": "API key not valid."}}]), "refuse la clé"),
        (Failure(403, "Your input was flagged"), "modération"),
        (Failure(404, "The model `gpt-3.5` does not exist."), "ne le sert plus"),
        (Failure(200, body={"error": "Unexpected endpoint"}), "/v1"),
        (Failure(429, "Limit reached", {"Retry-After": "3600"}), "60 minutes"),
        (Failure(200, body={"error": {"code": 402, "message": "?"}}, in_stream=True), "crédit"),
    ],
)
def test_the_cause_is_read_from_the_body(student, chat, failure, told):
    chat.objection = lambda request: failure
    run = student.ask()
    assert (run.status, len(chat.objected)) == (1, 1) and told in run.err


@pytest.mark.parametrize(
    ("failure", "seconds"),
    [
        (Failure(429, "Too many tokens this minute", {"Retry-After": "17"}), 17),
        (Failure(429, body=[{"error": {"message": "PerMinute", "details": [{"retryDelay": "41s"}]}}]), 41),
        (Failure(200, body={"error": {"code": 429, "message": "Try again in 1m2s."}}, in_stream=True), 62),
    ],
)
def test_a_stated_wait_is_obeyed(student, chat, waits, failure, seconds):
    chat.script(failure, "Enfin.")
    run = student.ask()
    assert waits == [seconds] and f"dans {seconds} s" in run.err and "Enfin." in run.out


def test_a_minute_is_waited_out_when_no_wait_is_stated(student, chat, waits, monkeypatch):
    monkeypatch.setattr("AgentReact.models.client.FIRST_WAIT", 1)
    chat.objection = lambda request: sum(waits) < 61 and Failure(429, "Rate limit exceeded")
    assert "Terminé." in student.ask().out and sum(waits) < 70


def test_a_days_limit_resumes_tomorrow(student, chat):
    quota = {"quotaId": "RequestsPerDayPerProject", "retryDelay": "20s"}
    chat.script(write("Un", SENSORS), Failure(429, body=[{"error": {"message": "Quota.", "details": [quota]}}]))
    run = student.ask(flags=["--yes"])
    assert run.status == 1 and "demain" in run.err
    chat.script(write("Deux", PESTS))
    student.run("--yes")
    assert SENSORS in student.report and PESTS in student.report


def test_the_pace(monkeypatch):
    monkeypatch.setattr("AgentReact.models.pacing.monotonic", lambda: 100)
    pace = Pace()
    pace.heed({"x-ratelimit-remaining-tokens": "5000", "x-ratelimit-reset-tokens": "22.5s"})
    assert [pace.reserve(3000), pace.reserve(3000)] == [0, 22.5]
    pace = Pace()
    pace.heed({"x-ratelimit-limit-req-minute": "30"})
    assert [pace.reserve(1), pace.reserve(1)] == [0, 2]
    pace.slow_down()
    assert [pace.reserve(1), pace.reserve(1)] == [4, 8]


def test_the_model_learns_of_a_call_that_the_server_rejected(student, chat):
    rejection = {"error": {"message": "missing 'title'", "code": "tool_use_failed", "status_code": 400}}
    chat.script(Failure(200, body=rejection, in_stream=True), write("Un", SENSORS))
    student.ask(flags=["--yes"])
    assert "missing 'title'" in chat.of("agent")[1]["messages"][-1]["content"] and SENSORS in student.report


def test_a_cut_prompt_is_shrunk_and_its_reply_dropped(intern, chat):
    def within_its_window(request):
        if size_of(request) > 8192:
            return Reply("HORS SUJET", prompt_tokens=3000)
        return next(steps)

    files = [call("read_file", path=path.name) for path in sorted(intern.workspace.notes.iterdir())]
    steps = iter([*files[:16], "Tout est lu."])
    chat.defaults["agent"] = within_its_window
    run = intern.run("--prompt", "Bonjour", **chat.settings)
    assert "je la raccourcis" in run.err and "Tout est lu." in run.out and "HORS SUJET" not in chat.seen()
    assert sum(size_of(request) > 8192 for request in chat.requests if role_of(request) == "agent") <= 2


def test_the_only_model_is_taken_and_one_of_several_is_not_guessed(student, chat):
    chat.models.append({"id": "text-embedding-small"})
    assert student.inquire(LLM_MODEL="").status == 0 and chat.requests[-1]["model"] == "served"
    chat.models.append({"id": "second"})
    assert "l'un de" in student.ask(LLM_MODEL="").err


def test_models_that_will_last_come_first():
    soon, past = ((date.today() + timedelta(days)).isoformat() for days in (20, -1))
    entries = [
        {"id": "gpt-9-mini", "created": 9, "shutdown_date": soon},
        {"id": "gpt-2-mini", "created": 2, "shutdown_date": past},
        {"id": "gpt-8-mini-tts", "created": 8},
        {"id": "gpt-8", "created": 8},
        {"id": "gpt-6-mini", "created": 6},
        {"id": "gpt-7-mini", "created": 7},
    ]
    assert [one.name for one in ranked(entries, PROVIDERS[0])] == ["gpt-7-mini", "gpt-6-mini", "gpt-8", "gpt-9-mini"]


def test_a_broken_server_is_quoted(student, chat):
    chat.objection = lambda request: Failure(500, "the runner has terminated")
    assert "the runner has terminated" in student.ask().err.strip().split("\n")[-1]


def test_openrouters_reasoning_goes_back_merged_by_index(student, chat):
    piece = {"type": "reasoning.text", "index": 0, "format": "v1"}
    fragments = [
        piece | {"text": "Voy"},
        piece | {"text": "ons.", "signature": SEAL},
        piece | {"index": 1, "text": "Bon."},
    ]
    chat.script(Reply(calls=call("list_files").calls, attached={"reasoning_details": fragments}))
    student.inquire()
    whole = piece | {"text": "Voyons.", "signature": SEAL}
    assert own_messages(chat.requests[-1])[0]["reasoning_details"] == [whole, fragments[2]]


@pytest.mark.parametrize("finish", ["error", "insufficient_system_resource"])
def test_a_reply_that_the_server_broke_off_is_asked_for_again(student, chat, finish):
    chat.script(Reply(calls=write("Un", "Un début de").calls, finish=finish), write("Un", SENSORS))
    assert "nouvel essai" in student.ask(flags=["--yes"]).err and "Un début" not in student.report


def test_openrouters_404_keeps_the_link_that_mends_it(student, chat):
    said = "No endpoints found matching your data policy. Configure: https://routeur.example/settings/privacy"
    chat.objection = lambda request: Failure(404, said)
    told = student.ask().err
    assert said in told and "OPENAI_BASE_URL" not in told


def test_openrouters_default_is_large_and_takes_tools():
    entries = [
        {"id": "a/tiny-3b:free", "created": 9, "supported_parameters": ["tools"]},
        {"id": "a/mute-70b:free", "created": 8, "supported_parameters": ["seed"]},
        {"id": "a/able-70b:free", "created": 7, "supported_parameters": ["seed", "tools"]},
        {"id": "a/paid-70b", "created": 10, "supported_parameters": ["tools"]},
    ]
    (openrouter,) = (provider for provider in PROVIDERS if provider.name == "OpenRouter")
    assert [model.created for model in ranked(entries, openrouter)] == [7, 8, 9, 10]


def test_a_cloud_model_is_not_ollamas_default():
    entries = [{"id": "gpt-oss:120b-cloud", "created": 9}, {"id": "mistral-small:24b", "created": 1}]
    assert ranked(entries, None)[0].name == "mistral-small:24b"


def test_the_list_of_models_is_asked_for_with_anthropics_version(student, chat):
    chat.objection = lambda request: Failure(401)  # Nothing follows the listing.
    student.inquire(LLM_MODEL="")
    assert chat.listing_headers["anthropic-version"]


def test_ollamas_true_window_is_asked_for(intern, chat):
    chat.ollama_models = [{"name": "scripted:latest", "context_length": 4096}]
    chat.script('[{"week": 1, "summary": "LU À MOITIÉ."}]', role="summaries")
    assert "4096 jetons" in intern.inquire(**chat.settings).err
    assert "MOITIÉ" not in intern.read("rapports_resumes/semaine_01.md")
    assert max(map(size_of, chat.of("preparation")[1:])) < 4096


def test_a_reply_cut_at_the_servers_default_is_asked_for_with_a_cap(student, chat):
    student.save("rapport/rapport.md", "## Un\n\nJ'ai posé six sondes, que Grafana surveille [@S1].\n")
    verdict = '{"1": {"verdict": "unsupported", "raison": "Rien de tel."}}'
    chat.defaults["judge"] = lambda request: (
        verdict if "max_completion_tokens" in request else Reply(verdict[:20], finish="length")
    )
    run = student.run("check", "--model")
    assert "coupée par sa limite" in run.err and "Rien de tel." in run.out and len(chat.requests) == 2


def test_a_verdict_that_stays_cut_is_said_to_be_lost(student, chat):
    student.save("rapport/rapport.md", "## Un\n\nJ'ai posé six sondes, que Grafana surveille [@S1].\n")
    chat.defaults["judge"] = Reply('{"1": "ok', finish="length")
    assert "n'a pas relues : 1" in student.run("check", "--model").err and len(chat.requests) == 2


def test_a_plans_limit_shortens_the_jurys_request_and_is_remembered(intern, chat):
    intern.save("rapport/rapport.md", "## Collecte\n\nJ'ai repris la collecte des mesures [@S2].\n")
    too_large = Failure(413, "Request too large on tokens per minute (TPM): Limit 8000, Requested 20000")
    chat.objection = lambda request: size_of(request) > 8000 and too_large
    chat.defaults["jury"] = '[{"question": "Pourquoi avoir repris la collecte ?"}]'
    assert "8000 jetons" in intern.run("defence", "--yes", **chat.settings).err
    assert "1. Pourquoi avoir repris" in intern.read("rapport/questions.md")
    intern.run("--yes", "--prompt", "Refais les questions", **chat.settings)
    assert (len(chat.of("jury")), len(chat.objected)) == (2, 1)


def test_a_server_that_does_not_stream(student, chat):
    function = {"name": "append_part_to_report", "arguments": {"title": "Un", "content": SENSORS}}
    message = {"role": "assistant", "content": [{"type": "text", "text": "J'écris."}]}
    message["tool_calls"] = [{"id": "a", "type": "function", "function": function}]
    chat.script(Failure(200, body={"choices": [{"message": message, "finish_reason": "tool_calls"}]}))
    assert "J'écris." in student.ask(flags=["--yes"]).out and SENSORS in student.report
