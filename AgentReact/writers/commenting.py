"""The steps that serve a tutor's comments in turn, when code chooses them: revise or ask, then answer."""

from collections.abc import Callable

from langchain.messages import AIMessage, AnyMessage, ToolCall

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources import complements
from AgentReact.models.messages import APPLIED, Outcome, outcome_of
from AgentReact.prompts.templates import as_data, data_in, prompt
from AgentReact.report.citations import GAP, cited
from AgentReact.report.comments import Comment
from AgentReact.report.markdown import CAPTION, FOOTNOTE, blocks
from AgentReact.report.outline import Part
from AgentReact.report.titles import title_key
from AgentReact.tools.comments import answer_comment, ask_student
from AgentReact.tools.parts import append_part_to_report
from AgentReact.writers.base import Turn
from AgentReact.writers.revising import Revision
from RAG.language.text import words

WHAT_TO_ADD = "Que faut-il ajouter à cet endroit ? Écrivez-le tel que le rapport doit le dire."
WHAT_TO_ANSWER = "Que répondez-vous ?"
UNCHANGED = "Je n'ai pas changé ce passage."
Reviser = Callable[[list[Revision], Snapshot], dict[str, str]]


def _with_the_answer(body: str, comment: Comment, answer: str) -> str:
    """Set it as it was typed, after the paragraph, list or table that the comment is on."""
    quoted, lines = set(words(comment.quote)), body.split("\n")
    shown = [one for one in blocks(body) if one.map and not FOOTNOTE.match(lines[one.map[0]])]
    spans = [one.map or (0, 0) for one in shown]
    start, end = max(
        spans, key=lambda span: len(quoted.intersection(words(" ".join(lines[slice(*span)])))), default=(0, len(lines))
    )
    end = next((stop for first, stop in spans if first >= end), end) if CAPTION.match(lines[start]) else end
    end -= not lines[end - 1].strip()
    sentence = answer[0].upper() + answer[1:] + ("" if answer.endswith((".", "!", "?", "…")) else ".")
    return "\n".join([*lines[:end], "", cited(sentence, [complements.KEY]), *lines[end:]])


class Commenting:
    def __init__(self, revise: Reviser, reads: bool) -> None:
        """Unless the drafter `reads` comments, each is put to the student."""
        self._revise, self._reads = revise, reads

    def _draft(self, comment: Comment, part: Part, snapshot: Snapshot, answer: str) -> str:
        name, body = part.name, snapshot.report.body(part)
        if self._reads:
            told = prompt("replies/serve_comment", comment=as_data(comment.told(snapshot.report)))
            told += f"\nRéponse de l'étudiant, à citer [@{complements.KEY}] :\n{as_data(answer)}" if answer else ""
            return self._revise([Revision(name, body, told)], snapshot).get(name, "")
        if answer:
            return _with_the_answer(body, comment, answer)
        return ""

    def _serve(self, comment: Comment, snapshot: Snapshot, answer: str = "") -> ToolCall:
        part = comment.part_in(snapshot.report)
        draft = self._draft(comment, part, snapshot, answer) if part else ""
        gaps = [one for one in GAP.findall(draft) if part and one not in snapshot.report.body(part)]
        if part and draft and (answer or not gaps):
            return append_part_to_report.called_with(title=part.name, content=draft)
        if answer:
            return answer_comment.called_with(number=comment.number, answer=answer)
        question = gaps[0][:-1].partition(":")[2].strip() if gaps else ""
        usual = WHAT_TO_ADD if part and not self._reads else WHAT_TO_ANSWER
        return ask_student.called_with(number=comment.number, question=question or usual)

    def next_step(self, turn: Turn, last: list[tuple[ToolCall, AnyMessage]]) -> AIMessage:
        snapshot = turn.snapshot
        waiting = [one for one in snapshot.open_comments if title_key(one.subject) not in turn.declined]
        if not snapshot.comments:
            return AIMessage("Il n'y a pas de commentaire : « /importer FICHIER » reprend la copie de votre tuteur.")
        if not waiting:
            left = ", ".join(str(one.number) for one in snapshot.open_comments)
            state = f"Commentaires laissés en attente : {left}." if left else "Tous les commentaires sont traités."
            return AIMessage(f"{state} « /export réponse » écrit la copie pour votre tuteur.")
        name, outcome = (last[-1][0]["name"], outcome_of(last[-1][1])) if last else ("", None)
        if name == ask_student.name and outcome is Outcome.DONE:
            call = self._serve(waiting[0], snapshot, data_in(last[-1][1].text))
        elif name in ("", ask_student.name, answer_comment.name):
            call = self._serve(waiting[0], snapshot)
        else:
            call = answer_comment.called_with(number=waiting[0].number, answer="" if outcome in APPLIED else UNCHANGED)
        return AIMessage("", tool_calls=[call])
