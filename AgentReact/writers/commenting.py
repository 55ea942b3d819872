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
    """Insert the student's answer as typed, after the paragraph, list or table that the comment is on."""
    lines = body.split("\n")
    quoted = set(words(comment.quote))

    def shared_words(span: tuple[int, int]) -> int:
        return len(quoted.intersection(words(" ".join(lines[slice(*span)]))))

    spans = [block.map for block in blocks(body) if block.map and not FOOTNOTE.match(lines[block.map[0]])]
    start, end = max(spans, key=shared_words, default=(0, len(lines)))
    if CAPTION.match(lines[start]):  # A caption stays with the block below it.
        end = next((stop for first, stop in spans if first >= end), end)
    if not lines[end - 1].strip():
        end -= 1
    sentence = answer[0].upper() + answer[1:] + ("" if answer.endswith((".", "!", "?", "…")) else ".")
    return "\n".join([*lines[:end], "", cited(sentence, [complements.KEY]), *lines[end:]])


class Commenting:
    """Serves the open comments in turn. If the drafter cannot read comments, each is put to the student."""

    def __init__(self, revise: Reviser, reads_comments: bool) -> None:
        self._revise, self._reads_comments = revise, reads_comments

    def _draft(self, comment: Comment, part: Part, snapshot: Snapshot, answer: str) -> str:
        """Return the part's text revised for the comment, or nothing."""
        body = snapshot.report.body(part)
        if not self._reads_comments:
            return _with_the_answer(body, comment, answer) if answer else ""
        instruction = prompt("replies/serve_comment", comment=as_data(comment.told(snapshot.report)))
        if answer:
            instruction += f"\nRéponse de l'étudiant, à citer [@{complements.KEY}] :\n{as_data(answer)}"
        return self._revise([Revision(part.name, body, instruction)], snapshot).get(part.name, "")

    def _serve(self, comment: Comment, snapshot: Snapshot, answer: str = "") -> ToolCall:
        """Return the call that revises the commented part, passes on the student's `answer`, or asks for one."""
        part = comment.part_in(snapshot.report)
        draft = self._draft(comment, part, snapshot, answer) if part else ""
        new_gaps = [gap for gap in GAP.findall(draft) if part and gap not in snapshot.report.body(part)]
        if part and draft and (answer or not new_gaps):
            return append_part_to_report.called_with(title=part.name, content=draft)
        if answer:
            return answer_comment.called_with(number=comment.number, answer=answer)
        question = new_gaps[0][:-1].partition(":")[2].strip() if new_gaps else ""
        usual = WHAT_TO_ADD if part and not self._reads_comments else WHAT_TO_ANSWER
        return ask_student.called_with(number=comment.number, question=question or usual)

    def next_step(self, turn: Turn, last: list[tuple[ToolCall, AnyMessage]]) -> AIMessage:
        snapshot = turn.snapshot
        waiting = [comment for comment in snapshot.open_comments if title_key(comment.subject) not in turn.declined]
        if not snapshot.comments:
            return AIMessage("Il n'y a pas de commentaire : « /importer FICHIER » reprend la copie de votre tuteur.")
        if not waiting:
            listed = ", ".join(str(comment.number) for comment in snapshot.open_comments)
            state = f"Commentaires laissés en attente : {listed}." if listed else "Tous les commentaires sont traités."
            return AIMessage(f"{state} « /export réponse » écrit la copie pour votre tuteur.")
        last_tool = last[-1][0]["name"] if last else ""
        outcome = outcome_of(last[-1][1]) if last else None
        if last_tool == ask_student.name and outcome is Outcome.DONE:
            call = self._serve(waiting[0], snapshot, data_in(last[-1][1].text))
        elif last_tool in ("", ask_student.name, answer_comment.name):
            call = self._serve(waiting[0], snapshot)
        else:
            call = answer_comment.called_with(number=waiting[0].number, answer="" if outcome in APPLIED else UNCHANGED)
        return AIMessage("", tool_calls=[call])
