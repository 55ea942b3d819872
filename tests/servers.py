"""Scripted chat and search servers, on loopback."""

import itertools
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from RAG.language.text import parse_ranges

# The words by which each of the product's prompts is known.
ROLES = {
    "Tu es l'examinateur": "examiner",
    "tu annotes le rapport": "feedback",
    "a découpé en semaines": "timeline",
    "Voici des images": "pictures",
    "Résume chacune de ces semaines": "summaries",
    "Dis ce que son message demande": "order",
    "Ouvre chaque partie": "sections",
    "en missions": "plan",
    "Tu es le tuteur": "interview",
    "La vérification a relevé": "mend",
    "Tu es le jury": "jury",
    "page de garde": "cover",
    "prépares la soutenance": "slides",
    "répète sa": "hearing",
    "consignes d'une école": "rules",
    "verdict": "judge",
    "Reformule": "rephrase",
}


@dataclass
class Reply:
    text: str = ""
    calls: list = field(default_factory=list)  # (name, arguments); arguments given as a string are sent as they are
    finish: str = ""
    call_id: str = ""
    prompt_tokens: int | None = None
    indexed: bool = True
    cut: bool = False  # the stream ends before its last chunk
    attached: dict = field(default_factory=dict)  # the provider's own fields, on the message
    signature: dict = field(default_factory=dict)  # and on its first call
    hold: threading.Event | None = None  # the stream waits for it after its text


@dataclass
class Failure:
    status: int
    message: str = ""
    headers: dict = field(default_factory=dict)
    body: object = None  # in place of the usual one around `message`
    in_stream: bool = False


def call(tool, /, **arguments):
    return Reply(calls=[(tool, arguments)])


def write(title, content, **others):
    return call("append_part_to_report", title=title, content=content, **others)


def together(*replies):
    return Reply(calls=[one for reply in replies for one in reply.calls])


def size_of(request):
    return len(json.dumps([request["messages"], request.get("tools", [])], ensure_ascii=False)) // 3


def text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(block.get("text", "") for block in content)


def task_of(request):
    """The instructions of a request that is not the agent's: after the sources, if it opens with them."""
    _, has_sources, task = text_of(request["messages"][-1]).partition("\nTÂCHE\n")
    return task if has_sources else text_of(request["messages"][0])


def role_of(request):
    """Which of the product's prompts a request is."""
    tools = [tool["function"]["name"] for tool in request.get("tools", [])]
    if tools and "\nTÂCHE\n" not in text_of(request["messages"][-1]):
        return "preparation" if "write_week_summary" in tools else "agent"
    opening = task_of(request)
    return next((role for words, role in ROLES.items() if words in opening), "condense")


def weeks_in(request):
    return [int(number) for number in re.findall(r"(?m)^Semaine (\d+)\n<donnees>", request["messages"][1]["content"])]


def summaries(request):
    return "\n".join(f"Semaine {week} : Un résumé." for week in weeks_in(request))


def all_summaries(request):
    weeks = parse_ranges(re.search(r"ces semaines : (.*?)\. ", task_of(request))[1])
    return json.dumps([{"week": week, "summary": "Un résumé."} for week in weeks])


def fault_in(messages):
    """What a strict provider would hold against this history."""
    roles = [message["role"] for message in messages]
    if "system" in roles[1:] or roles[-1] == "assistant":
        return "misplaced system or assistant message"
    if {("tool", "user"), ("user", "user"), ("assistant", "assistant")} & set(itertools.pairwise(roles)):
        return "roles do not alternate"
    asked = [one["id"] for message in messages for one in message.get("tool_calls", [])]
    if len(set(asked)) < len(asked) or asked != [one["tool_call_id"] for one in messages if one["role"] == "tool"]:
        return "calls and results do not pair"
    if any(not one.get("content") and not one.get("tool_calls") for one in messages):
        return "empty message"
    return None


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.listing_headers = self.headers
        if not self.path.startswith("/api/"):
            self.send_json(200, {"data": self.server.models})
        elif self.server.ollama_models is None:
            self.send_json(404, {"error": "not found"})
        else:
            self.send_json(200, {"models": self.server.ollama_models})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            self.server.serve(self, request)
        except ConnectionError:
            self.close_connection = True

    def send_json(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def send_events(self, events):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write("".join(f"data: {json.dumps(event)}\n\n" for event in events).encode())

    def send_event(self, delta, finish=None, **others):
        chunk = {"id": "r", "object": "chat.completion.chunk", "created": 0, "model": "scripted", **others}
        chunk["choices"] = [{"index": 0, "delta": delta, "finish_reason": finish}]
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class ChatServer(Server):
    """Each role has a queue of replies, and a default for when it is empty. A reply may be a function."""

    def __init__(self, window=128_000):
        super().__init__()
        self.window = window
        self.refused, self.objected = [], []
        self.responses, self.responses_requests = [], []  # the Responses API: the events of each reply, and what came
        self.models = [{"id": "served", "object": "model"}]
        self.ollama_models = None  # what Ollama's own API lists, if this is Ollama
        self.objection = lambda request: None  # a provider's habit: a Failure, or nothing
        self.defaults = {"agent": "Terminé.", "preparation": summaries, "judge": "{}", "rephrase": "autre requête"}
        self.defaults |= {
            "condense": "Ce qui précède, en bref.",
            "order": "?",
            "plan": "?",
            "sections": "?",
            "mend": "?",
        }
        self.defaults |= dict.fromkeys(("interview", "rules", "jury", "slides", "hearing", "cover"), "?")
        self.defaults |= {
            "examiner": "[]",
            "timeline": "[]",
            "feedback": '{"remarks": []}',
            "pictures": "{}",
            "summaries": all_summaries,
        }
        self.queues = {role: [] for role in self.defaults}
        self._ids = itertools.count(1)

    @property
    def settings(self):
        return {
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "LLM_MODEL": "scripted",
            "LLM_CONTEXT": str(self.window),
            "LLM_MODE": "agent",
        }

    def script(self, *replies, role="agent"):
        self.queues[role] += replies

    def of(self, role):
        return [request for request in self.requests if role_of(request) == role]

    def results(self, number=-1):
        """The tool results in one of the agent's requests."""
        return [message["content"] for message in self.of("agent")[number]["messages"] if message["role"] == "tool"]

    def seen(self, role=None):
        return json.dumps(self.of(role) if role else self.requests, ensure_ascii=False)

    def _fail(self, handler, failure):
        body = {"error": {"message": failure.message}} if failure.body is None else failure.body
        if not failure.in_stream:
            return handler.send_json(failure.status, body, failure.headers)
        return handler.send_events([body])

    def serve(self, handler, request):
        if failure := self.objection(request):
            self.objected.append(request)
            return self._fail(handler, failure)
        if "input" in request:
            self.responses_requests.append(request)
            return handler.send_events(self.responses.pop(0))
        too_long = size_of(request) > self.window and "maximum context length exceeded"
        if fault := fault_in(request["messages"]) or too_long:
            self.refused.append(fault)
            return handler.send_json(400, {"error": {"message": fault}})
        self.requests.append(request)
        queue = self.queues[role_of(request)]
        reply = queue.pop(0) if queue else self.defaults[role_of(request)]
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, Failure):
            return self._fail(handler, reply)
        return self._stream(handler, Reply(reply) if isinstance(reply, str) else reply, size_of(request))

    def _stream(self, handler, reply, size):
        handler.send_response(200)
        handler.send_header("Content-Type", "text/event-stream")
        handler.end_headers()
        for name, value in reply.attached.items():
            handler.send_event({name: value[:1]})
            handler.send_event({name: value[1:]})
        for start in range(0, len(reply.text) or 1, 7):
            handler.send_event({"role": "assistant", "content": reply.text[start : start + 7]})
        if reply.hold:
            reply.hold.wait(60)
        for index, (name, arguments) in enumerate(reply.calls):
            text = arguments if isinstance(arguments, str) else json.dumps(arguments)
            opening = {"id": reply.call_id or f"call{next(self._ids):05}", "type": "function"}
            opening |= {} if index else reply.signature
            position = {"index": index} if reply.indexed else {}
            handler.send_event(
                {"tool_calls": [position | opening | {"function": {"name": name, "arguments": text[:9]}}]}
            )
            handler.send_event({"tool_calls": [position | {"function": {"arguments": text[9:]}}]})
        if not reply.cut:
            read, written = reply.prompt_tokens or size, len(reply.text + str(reply.calls)) // 3
            usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
            handler.send_event({}, reply.finish or ("tool_calls" if reply.calls else "stop"), usage=usage)
            handler.wfile.write(b"data: [DONE]\n\n")


class SearchServer(Server):
    def __init__(self):
        super().__init__()
        self.status = 200
        page = {"title": "Verdana Horticulture", "url": "https://verdana.example/a-propos"}
        self.pages = [page | {"content": "Verdana cultive des plants depuis 1987 et emploie 42 personnes."}]

    @property
    def settings(self):
        return {"TAVILY_API_KEY": "tvly-0123456789abcdefSECRET", "TAVILY_BASE_URL": self.url}

    @property
    def queries(self):
        return [request["query"] for request in self.requests]

    def serve(self, handler, request):
        self.requests.append(request)
        handler.send_json(self.status, {"results": self.pages} if self.status == 200 else {"detail": {"error": "no"}})
