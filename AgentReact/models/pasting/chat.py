"""The chat model whose requests the student carries to their own chat."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from langchain_core.language_models import SimpleChatModel
from langchain_core.messages import BaseMessage

from AgentReact.models.failures import UnusableReply
from AgentReact.models.jobs import Job
from AgentReact.models.pasting.memory import ChatRecord, in_pieces, learnt_from, news_in
from AgentReact.models.pasting.reading import Pasted, last_whole_line, read_pasted
from AgentReact.prompts.templates import prompt
from RAG.language.text import words
from RAG.workspace.files import digest, read_json, write_json

SHORTEST_PIECE, LONGEST_PIECE = 1_500, 30_000  # characters
MOST_REMEMBERED = 40  # replies
UNCHANGED = "Rien n'a changé."
PROBLEMS = {
    Pasted.REQUEST: f"C'est la demande, et non la réponse du chat. {UNCHANGED}",
    Pasted.OTHER_REPLY: f"C'est la réponse à une autre demande. {UNCHANGED}",
    Pasted.UNMARKED: f"Ce texte n'est pas la réponse attendue. {UNCHANGED}",
    Pasted.END_ALONE: f"Il manque le début de la réponse : copiez-la depuis sa première ligne. {UNCHANGED}",
}
IS_CUT = "La réponse est coupée, et son début est gardé. Si le chat a déjà donné la suite, rapportez-la ; sinon :"
IS_MISSHAPEN = "Le chat n'a pas répondu sous la forme demandée."


@dataclass(frozen=True)
class Outgoing:
    """One message for the student to paste."""

    text: str
    needs_a_new_chat: bool
    is_a_check: bool
    piece: int  # from 1
    pieces: int
    later_exchanges: int
    problem: str = ""  # with what they last brought back
    is_repeated: bool = False  # This very message is waiting already.


class Wish(Enum):
    """What the student may ask for, in place of bringing a reply."""

    NEW_CHAT = auto()
    SHORTER = auto()
    SKIP = auto()


@runtime_checkable
class Carrier(Protocol):
    """The way to the student."""

    def carry(self, outgoing: Outgoing) -> str | Wish:
        """Hand over a message, and return what the student brings back."""

    def clear(self) -> None:
        """Tidy up, once the reply is taken."""


class Exchange:
    """One request, from its first piece to its whole reply. Its state is stored, so it can go on another day."""

    def __init__(self, system: str, request: str, job: Job, path: Path) -> None:
        self._system, self._request, self._job, self._path = system, request, job, path
        self._record = read_json(path, ChatRecord)
        self._code = f"R{digest(system + request)[:4].upper()}"
        self._asks_again = False
        if self._record.code != self._code:
            self._record.code, self._record.pieces_sent, self._record.partial = self._code, 0, ""
            if job.is_a_check and self._record.has_written:
                self._start_a_new_chat()

    def _start_a_new_chat(self) -> None:
        record = self._record
        record.known, record.has_written, record.pieces_sent, record.partial = {}, False, 0, ""
        self._asks_again = False

    def _pieces(self) -> list[str]:
        record = self._record
        if record.partial:
            return [prompt("paste/rest", code=self._code, line=last_whole_line(record.partial)[1])]
        text = prompt("paste/again") if self._asks_again else news_in(self._system, self._request, record.known)
        return in_pieces(prompt("paste/request", code=self._code, text=text), record.longest_message)

    def _grant(self, wish: Wish, message: str) -> None:
        if wish is Wish.SKIP:
            raise UnusableReply
        if wish is Wish.NEW_CHAT:
            self._start_a_new_chat()
        else:
            self._record.longest_message = max(SHORTEST_PIECE, min(LONGEST_PIECE, len(message) // 2))
            self._record.pieces_sent = 0

    def _take(self, pasted: str) -> tuple[str, str]:
        """Return the whole reply if this text completes it, or else what to tell the student."""
        reading = read_pasted(pasted, self._code, self._record.partial)
        if reading.kind is Pasted.CUT:
            self._record.partial = reading.text if last_whole_line(reading.text)[1] else ""
            self._asks_again = not self._record.partial
            return "", IS_CUT if self._record.partial else IS_MISSHAPEN
        if reading.kind is Pasted.UNMARKED and _digest_of(reading.text) in self._record.replies:
            return "", PROBLEMS[Pasted.OTHER_REPLY]
        if reading.text and self._job.fits(reading.text):
            return reading.text, ""
        if reading.kind is Pasted.WHOLE:
            self._record.partial, self._asks_again = "", True
            return "", IS_MISSHAPEN
        return "", PROBLEMS[reading.kind]

    def _remember(self, reply: str) -> None:
        record = self._record
        record.known |= learnt_from(self._system, self._request, reply)
        record.has_written |= not self._job.is_a_check
        record.replies = [*record.replies, _digest_of(reply)][-MOST_REMEMBERED:]
        record.code, record.pieces_sent, record.partial = "", 0, ""
        write_json(self._path, record)

    def run(self, carrier: Carrier) -> str:
        """Hand out the request until its whole reply has come. Raise `UnusableReply` if the student skips it."""
        record, job = self._record, self._job
        problem, last_message = "", ""
        while True:
            write_json(self._path, record)
            pieces = self._pieces()
            index = min(record.pieces_sent, len(pieces) - 1)
            is_new = not (record.known or index or record.partial or self._asks_again)
            message = pieces[index]
            outgoing = Outgoing(
                message,
                is_new,
                job.is_a_check,
                index + 1,
                len(pieces),
                job.later_calls,
                problem,
                message == last_message,
            )
            brought, problem, last_message = carrier.carry(outgoing), "", message
            if isinstance(brought, Wish):
                self._grant(brought, message)
                last_message = ""
            elif index + 1 < len(pieces):
                record.pieces_sent = index + 1
            else:
                reply, problem = self._take(brought)
                if reply:
                    self._remember(reply)
                    carrier.clear()
                    return reply


def _digest_of(reply: str) -> str:
    return digest(" ".join(words(reply)))


class PastedChat(SimpleChatModel):
    record_path: Path
    carrier: Carrier

    @property
    def _llm_type(self) -> str:
        return "paste"

    def _call(self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **options: Any) -> str:
        system, *others = (message.text for message in messages)
        return Exchange(system, "\n\n".join(others), options["job"], self.record_path).run(self.carrier)
