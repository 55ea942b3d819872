"""The terminal's side of an exchange with the student's own chat: the clipboard, and two lines of instructions."""

from typing import Literal

from AgentReact.cli.terminal import Terminal
from AgentReact.InterruptPayload import EXITS
from AgentReact.session.questions import Paste, PasteAnswer
from RAG.language.text import fold

COMMANDS: dict[str, Literal["new_chat", "shorter", "skip", "cancel", "leave"]] = {
    "nouvelle discussion": "new_chat",
    "trop long": "shorter",
    "passer": "skip",
    "annuler": "cancel",
    **dict.fromkeys(EXITS, "leave"),
}
MENU = "Ou bien : un fichier à lire · copier · nouvelle discussion · trop long · passer · annuler · exit"


def _copy(text: str, terminal: Terminal) -> bool:
    """Put the text on the clipboard, and tell whether there is one. A script's run leaves it alone."""
    import pyperclip

    try:
        if terminal.interactive:
            pyperclip.copy(text)
    except pyperclip.PyperclipException:
        return False
    return terminal.interactive


def _clipboard() -> str:
    import pyperclip

    try:
        return str(pyperclip.paste())
    except pyperclip.PyperclipException:
        return ""


def _instructions(question: Paste, is_copied: bool) -> list[str]:
    outgoing = question.outgoing
    where = "dans la même discussion"
    if outgoing.needs_a_new_chat:
        why = " (un rédacteur ne se vérifie pas lui-même)" if outgoing.is_a_check else ""
        where = f"dans une NOUVELLE discussion de votre chat{why}"
    send = f"La demande est copiée : collez-la {where}, ou joignez {question.file}."
    if not is_copied:
        send = f"Joignez {question.file} {where}, ou collez-y son texte."
    bring = "Copiez sa réponse, puis revenez appuyer sur Entrée."
    if not is_copied:
        bring = f"Collez sa réponse ici, ou enregistrez-la dans {question.file.with_name('reponse.md')}."
    if outgoing.piece < outgoing.pieces:
        bring = "Quand il a répondu « reçu », appuyez sur Entrée pour le morceau suivant."
    return [f"1. {send}", f"2. {bring}"]


def _title(question: Paste) -> str:
    outgoing = question.outgoing
    left = f"encore {outgoing.later_exchanges} après celui-ci" if outgoing.later_exchanges else "le dernier prévu"
    piece = f", morceau {outgoing.piece} sur {outgoing.pieces}" if outgoing.pieces > 1 else ""
    return f"Échange avec votre chat{piece} ({left})"


def ask(question: Paste, terminal: Terminal) -> PasteAnswer:
    """Hand the message over, and read the reply. The clipboard is read only when the student presses Enter."""
    outgoing = question.outgoing
    if outgoing.problem:
        terminal.notice(outgoing.problem)
    # After a wrong text, the reply may be on its way to the clipboard, so the request is not put there again.
    if not outgoing.is_repeated:
        terminal.rule(_title(question))
        terminal.say("\n".join(_instructions(question, _copy(outgoing.text, terminal))))
    while True:
        terminal.say(MENU, "dim")
        try:
            line = terminal.ask("chat › ", fresh=True, joins_pastes=True, until=question.has_saved_reply)
        except KeyboardInterrupt:
            line = None
        if line is None:
            return PasteAnswer("leave")
        if (command := fold(line).strip(" .«»")) in COMMANDS:
            return PasteAnswer(COMMANDS[command])
        if command == "copier":
            terminal.say(
                "Copiée." if _copy(outgoing.text, terminal) else f"Pas de presse-papiers : voyez {question.file}."
            )
        elif line.strip():
            return PasteAnswer("next", line)
        else:
            wants_the_clipboard = terminal.interactive and outgoing.piece == outgoing.pieces
            return PasteAnswer("next", _clipboard() if wants_the_clipboard and not question.has_saved_reply() else "")
