"""What the first prompt needs to know, without opening the conversation: whether it may wait, and what to suggest."""

from AgentReact.evidence.summaries import Summaries
from AgentReact.report.citations import GAP
from AgentReact.report.comments import Returns, edited_docx
from AgentReact.report.kinds import school_specs
from AgentReact.report.plan.sections import read_plan, remaining
from AgentReact.report.store import ReportStore
from AgentReact.session.session import Session
from RAG.workspace.files import read_text, write_text

MARK = "repos"


def _state_of_the_store(session: Session) -> str:
    store = session.workspace.conversation
    return repr(
        [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in store.parent.glob(f"{store.name}*")]
    )


def mark_at_rest(session: Session) -> None:
    """Record that the conversation was left at its prompt. Any later write to its store undoes the mark."""
    write_text(session.workspace.data / MARK, _state_of_the_store(session))


def may_have_an_open_request(session: Session) -> bool:
    is_marked = read_text(session.workspace.data / MARK) == _state_of_the_store(session)
    return session.workspace.conversation.exists() and not is_marked


def is_at_rest(session: Session) -> bool:
    """Tell whether opening the conversation would do nothing before its prompt."""
    if not session.workspace.conversation.exists() or may_have_an_open_request(session):
        return False
    summaries = Summaries(session.workspace, session.notes())
    return summaries.lists_the_tools and not summaries.stale_weeks() and not edited_docx(session.workspace)


def next_in_the_conversation(session: Session) -> str:
    """Say where the report stands and what to type, for a student who is at the prompt."""
    workspace = session.workspace
    plan, report = read_plan(workspace), ReportStore(workspace, school_specs(session.notes().stage.parties)).read()
    if count := sum(not comment.answer for comment in Returns(workspace).comments):
        return f"Commentaires à traiter : {count}. Écrivez « traite les commentaires »"
    if left := remaining(plan, report):
        written = f"Parties écrites : {len(plan) - len(left)} sur {len(plan)}"
        how = f"Tapez « /ecrire {left[0].title} »" if session.notes().stage.student_writes else "Écrivez « continue »"
        return f"{written} ; la prochaine est « {left[0].title} ». {how}"
    if not report.parts and session.notes().stage.student_writes:
        return "Écrivez « fais le plan » pour commencer"
    if not report.parts:
        return "Écrivez « rédige mon rapport » pour commencer"
    gaps = f", passages à compléter : {count}" if (count := len(GAP.findall(report.text))) else ""
    return f"Le rapport est écrit (parties : {len(report.top_parts)}{gaps}). Demandez une retouche, /check ou /export"
