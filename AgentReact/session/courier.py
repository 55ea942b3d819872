"""Carrying a request to the student's own chat: the files of `echange/`, and the question to the front end."""

from AgentReact.models.pasting.chat import Outgoing, Wish
from AgentReact.session.events import Notice
from AgentReact.session.front_end import FrontEnd
from AgentReact.session.questions import Paste
from RAG.workspace.errors import InputEnded, RapportError
from RAG.workspace.files import read_text, remove, write_text
from RAG.workspace.paths import Workspace, dragged_path

WAITS = (
    "La demande attend dans {request}. Enregistrez la réponse du chat dans {reply}, ou rapportez-la au prochain "
    "lancement : la même commande reprend ici."
)
LONGEST_PATH = 500  # characters
LARGEST_REPLY = 2**20  # bytes
WISHES = {"new_chat": Wish.NEW_CHAT, "shorter": Wish.SHORTER, "skip": Wish.SKIP}


def _file_named(typed: str) -> str:
    """Return the text of the file whose path was typed or dragged in, or nothing if `typed` is no such path."""
    if len(typed) > LONGEST_PATH or "\n" in typed:
        return ""
    path = dragged_path(typed)
    try:
        return read_text(path) if path and path.is_file() and path.stat().st_size < LARGEST_REPLY else ""
    except (OSError, ValueError, RapportError):  # It is then taken for the reply, which is refused and asked for again.
        return ""


class Courier:
    """Hands each message to the student, and finds the reply in what they type or save."""

    def __init__(self, workspace: Workspace, front_end: FrontEnd) -> None:
        self._front_end = front_end
        self._request, self._reply = (workspace.exchange / name for name in ("demande.md", "reponse.md"))
        self._offered = ""  # the saved reply that was last brought, so that a wrong one is not brought for ever

    def _new_saved_reply(self) -> str:
        saved = read_text(self._reply)
        return saved if saved.strip() and saved != self._offered else ""

    def carry(self, outgoing: Outgoing) -> str | Wish:
        """Put the message in its file, and return what the student brings back."""
        write_text(self._request, outgoing.text)

        def saved() -> str:
            is_the_last_piece = outgoing.piece == outgoing.pieces  # Only it has a reply.
            return self._new_saved_reply() if is_the_last_piece else ""

        if not saved():
            answer = self._front_end.ask(Paste(outgoing, self._request, lambda: bool(saved())))
            if answer.kind == "cancel":
                raise KeyboardInterrupt
            if answer.kind in WISHES:
                return WISHES[answer.kind]
            if answer.text:
                self._offered = saved()  # If it was saved too, that file must not answer the next request.
                return _file_named(answer.text.strip()) or answer.text
            if answer.kind == "leave" and not saved():
                raise InputEnded(WAITS.format(request=self._request, reply=self._reply))
        self._offered = saved()
        return self._offered

    def clear(self) -> None:
        """Remove the files of an exchange that is over. A saved reply goes only if it was brought."""
        self._front_end.show(Notice("Réponse reçue.", "success"))
        remove(self._request)
        if self._offered and read_text(self._reply) == self._offered:
            remove(self._reply)
        self._offered = ""
