"""`rapport`: what is asked and said before the conversation, and its first prompt."""

import importlib
import threading

from AgentReact.cli.asking.opening import OF_THE_SCHOOL, QUESTIONS, interview
from AgentReact.cli.asking.people import ask_who_commits, offer_to_hide_people
from AgentReact.cli.asking.rules import offer_rules
from AgentReact.cli.embedding import announce, offer_once
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.prompting import is_at_rest, read_message
from AgentReact.cli.recognition import read_scans
from AgentReact.cli.shifts import follow_shifts
from AgentReact.cli.views import show_masked
from AgentReact.evidence.allocation import sentences_to_embed
from AgentReact.InterruptPayload import EXITS
from AgentReact.report.citations import GAP
from AgentReact.report.comments import Returns
from AgentReact.report.kinds import school_specs
from AgentReact.report.plan.sections import read_plan, remaining
from AgentReact.report.store import ReportStore
from RAG.index.indexing import Index
from RAG.language.text import number_ranges

PROMPT_SHOWN_SECONDS = 0.3


def _welcome(invocation: Invocation) -> None:
    settings, terminal, journal = invocation.settings, invocation.terminal, invocation.notes().journal
    missing = f" ; sans notes : {number_ranges(journal.missing)}" if journal.missing else ""
    terminal.say(f"rapport · {len(journal.weeks)} semaines de notes{missing}", "bold")
    if not settings.has_model:
        terminal.say(
            "Sans modèle de langue : brouillon fait de vos propres phrases. Pour en brancher un : « rapport setup »."
        )
    elif settings.file:
        announce(invocation)
    invocation.tell_where_notes_go()
    show_masked(invocation.notes().mask, terminal, most=8)


def _where_it_stands(invocation: Invocation) -> str:
    workspace = invocation.workspace
    plan = read_plan(workspace)
    report = ReportStore(workspace, school_specs(invocation.notes().stage.parties)).read()
    if comments := sum(not one.answer for one in Returns(workspace).comments):
        return f"Commentaires à traiter : {comments}. Écrivez « traite les commentaires »"
    if left := remaining(plan, report):
        written = f"Parties écrites : {len(plan) - len(left)} sur {len(plan)}"
        return f"{written} ; la prochaine est « {left[0].title} ». Écrivez « continue »"
    if not report.parts:
        return "Écrivez « rédige mon rapport » pour commencer"
    gaps = f", passages à compléter : {count}" if (count := len(GAP.findall(report.text))) else ""
    return f"Le rapport est écrit (parties : {len(report.top_parts)}{gaps}). Demandez une retouche, /check ou /export"


def _first_message(invocation: Invocation) -> str | None:
    """The graph is imported while the student types."""
    follow_shifts(invocation, may_mend=True)
    loading = threading.Timer(PROMPT_SHOWN_SECONDS, importlib.import_module, ["AgentReact.cli.serving"])
    loading.start()
    message = read_message(invocation)
    loading.cancel()
    loading.join()
    return None if message is None or message.lower() in EXITS else message


def converse(invocation: Invocation, index: Index, then_leave: bool = False) -> int:
    arguments, terminal, workspace = invocation.arguments, invocation.terminal, invocation.workspace
    if invocation.is_attended:
        interview(workspace, terminal, QUESTIONS)
        offer_once(invocation)
        offer_to_hide_people(invocation)
    _welcome(invocation)
    if terminal.interactive or arguments.yes:
        offer_rules(invocation)  # A model may read them, so they come after what must be masked.
    if invocation.is_attended:
        interview(workspace, terminal, OF_THE_SCHOOL)
    if not (message := arguments.prompt):
        terminal.say(f"{_where_it_stands(invocation)} ; /help pour l'aide, exit pour quitter.", "dim")
        if is_at_rest(invocation) and not (message := _first_message(invocation)):
            return 0
    # A first plan shares out the paragraphs by their meaning.
    to_share = [] if read_plan(workspace) else [one for one in invocation.notes().paragraphs if one.weeks]
    with index.encoders.foreseeing([text for one in to_share for text in sentences_to_embed(one)]):
        from AgentReact.cli.serving import serve

        return serve(invocation, index, message, then_leave)


def run(invocation: Invocation) -> int:
    read_scans(invocation)
    if invocation.is_attended:
        ask_who_commits(invocation)
    invocation.warn_of_reading()
    with invocation.locked_index() as index:
        return converse(invocation, index)
