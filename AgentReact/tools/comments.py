"""Asking the student what the notes cannot answer, and telling a tutor what was done about a comment."""

from AgentReact.evidence.grounding import is_grounded
from AgentReact.evidence.sources import complements
from AgentReact.prompts.templates import as_data
from AgentReact.report.citations import cite
from AgentReact.report.claims import claims
from AgentReact.report.comments import Comment, Returns
from AgentReact.report.gates import for_a_model
from AgentReact.tools.base import Call, Effect, Injected, Need, Proposal, tool
from RAG.language.text import clip
from RAG.workspace.errors import BadInput

LONGEST_LINE, LONGEST_QUOTE = 500, 200  # characters


def _require_comment(call: Call, number: int) -> Comment:
    for comment in call.snapshot.comments:
        if comment.number == number:
            return comment
    waiting = ", ".join(str(comment.number) for comment in call.snapshot.open_comments) or "aucun"
    raise BadInput(f"il n'y a pas de commentaire {number}. En attente : {waiting}.")


def _propose_question(call: Call, question: str, number: int, title: str) -> Proposal:
    question = clip(question, LONGEST_LINE)
    if not number:
        return Proposal(
            question, f"Une question encore, pour « {title} ». {question}" if title else question, part=question
        )
    comment = _require_comment(call, number)
    return Proposal(comment.subject, f"{comment.told(call.snapshot.report)}\n{question}", part=comment.subject)


@tool(Effect.QUESTION, _propose_question, Need.A_PART)
def ask_student(call: Injected, question: str, number: int = 0, title: str = "") -> str:
    """Keep the answer in `complements.md`. A tutor's words stay out of that file, since they are no source."""
    report = call.snapshot.report
    part = _require_comment(call, number).part_in(report) if number else report.find(title)
    heading = question if not number and is_grounded(question, call.snapshot, report.text) else ""
    topic = part.top.title if part else complements.ADDED
    complements.add_complement(
        call.workspace, complements.as_kept(call.approved_text), topic, clip(heading, LONGEST_LINE)
    )
    answer = for_a_model(call.approved_text, call.snapshot.notes.mask)
    return f"Sa réponse, à citer {cite([complements.KEY])} :\n{as_data(answer)}"


def _describe_last_change(call: Call) -> str:
    """Describe the report's last change to a tutor, for a writer that has no words of its own."""
    reports = call.snapshot.draft(call.store.before()), call.snapshot.report
    before, after = ([claim.text for claim in claims(report)] for report in reports)
    if added := [sentence for sentence in after if sentence not in before]:
        return f"Passage revu. J'ai écrit : « {clip(' '.join(added), LONGEST_QUOTE)} »"
    return "Passage raccourci." if len(after) < len(before) else "Passage revu."


def _propose_answer(call: Call, number: int, answer: str) -> Proposal:
    comment = _require_comment(call, number)
    if comment.answer and comment.answer != call.approved_text:  # After a crash, the same call is run again.
        raise BadInput(f"le commentaire {number} a déjà sa réponse.")
    line = clip(answer, LONGEST_LINE) or _describe_last_change(call)
    return Proposal(f"Répondre au commentaire {number} (« {clip(comment.text, 60)} »)", line, part=comment.subject)


@tool(Effect.ANSWER, _propose_answer, Need.A_COMMENT)
def answer_comment(call: Injected, number: int, answer: str = "") -> str:
    Returns(call.workspace).answer(number, call.approved_text)
    return f"Le commentaire {number} est coché."
