"""The conversation: finishing what was left, then serving the student's messages through the graph."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.types import Interrupt

from AgentReact.agent.checkpoints import THREAD, open_checkpoints
from AgentReact.agent.context import Context
from AgentReact.graph import Graph, build_graph
from AgentReact.InterruptPayload import ApprovalPause, FindingJson, InterruptPayload, PromptPause, QuestionPause
from AgentReact.models.usage import PaidReplies
from AgentReact.report.comments import edited_docx
from AgentReact.report.gates import message_for_a_model
from AgentReact.session.approvals import Approvals
from AgentReact.session.before_writing import get_ready_to_write
from AgentReact.session.editing import follow_shifts
from AgentReact.session.events import MessageAdded
from AgentReact.session.exporting import ExportResult, TalkResult, export_report, export_talk
from AgentReact.session.graph_run import GraphRun, resuming
from AgentReact.session.importing import ImportResult, offer_import
from AgentReact.session.interviewing import Rounds
from AgentReact.session.pictures import with_pictures_brought_in
from AgentReact.session.rest import mark_at_rest
from AgentReact.session.session import Session
from AgentReact.session.status import ReportState, report_state
from AgentReact.session.timeline import have_doubts_read_again
from AgentReact.state import Request, State, request_of
from RAG.workspace import extras

UNLIMITED_STEPS = 1_000_000  # The budget of calls is our own: LangGraph's starts again at each resume.
FROM_THE_TOP: State = {"stop": False, "pending": None, "preparing": {}, "request": Request()}
TRACING = extras.Extra(["mlflow"], ["mlflow>=3.18,<4"], 600)
ONLY_TALKED = "Rien n'est écrit : le modèle a répondu sans rédiger. Relancez, ou mettez LLM_MODE=guided dans .env."
Follower = Callable[[GraphRun], GraphRun]  # shows a run and those that follow it, and returns the last


@dataclass(frozen=True)
class RequestResult:
    report: ReportState | None = None  # if the request changed the report
    let_through: list[FindingJson] = field(default_factory=list)  # the findings of what was accepted unread
    talk: TalkResult | None = None  # if the request was about the defence
    export: ExportResult | None = None  # if the request asked for the files


class Conversation:
    """Call `resume` first, then `send` for each message, then `leave`."""

    def __init__(
        self, session: Session, graph: Graph, context: Context, callbacks: list[Any], follow: Follower | None
    ) -> None:
        self._session, self._graph, self._context = session, graph, context
        self._config: RunnableConfig = {**THREAD, "recursion_limit": UNLIMITED_STEPS, "callbacks": callbacks}
        self._follow = follow or self._follow_by_events
        self._rounds, self._approvals = Rounds(session), Approvals(session)
        self._prompt: Interrupt | None = None
        self._resumed_message = ""
        self._is_ready_to_write = not context.prepares  # The defence needs none of it.
        self._offered_docx = 0  # when the one that was last offered had been saved

    @property
    def _request(self) -> Request:
        return request_of(cast(State, self._graph.get_state(THREAD).values))

    @property
    def has_ended(self) -> bool:
        """Whether the student has left, at the prompt."""
        return not self._prompt

    @property
    def has_failed(self) -> bool:
        """Whether the last request was given up with nobody there to see it."""
        return self._request.failed and not self._session.is_attended

    def _masked(self, message: str) -> str:
        return message_for_a_model(message.strip(), self._session.notes().mask)

    def resume(self) -> RequestResult:
        """Summarise the new weeks, and finish the request that was left open, if there is one."""
        # A new input would drop an unfinished step, and with it an approval that waits or a reply that is paid for.
        is_unfinished = any(task.name != "user_prompt" for task in self._graph.get_state(THREAD).tasks)
        pending = self._graph.get_state(THREAD).values.get("pending")
        if pending and getattr(pending.payload, "sentences", None) and self._session.notes().stage.student_writes:
            is_unfinished = False  # A draft that waits may be a model's, from before the student chose to write.
        if is_unfinished and self._request.open:
            self._session.notice("Je reprends la demande laissée en cours.", "aside")
            self._resumed_message = self._request.text
        if self._context.prepares and not is_unfinished:
            have_doubts_read_again(self._session)  # A week that it moves would have to be summarised twice.
        return self._serve(None if is_unfinished else FROM_THE_TOP)

    def has_just_resumed(self, message: str) -> bool:
        """Tell whether `resume` served this very message, which need not be sent again."""
        return bool(self._resumed_message) and self._masked(message) == self._resumed_message

    def send(self, message: str, sums_up: bool = True) -> RequestResult:
        """Serve a message. Summing the report up lays it out, which is wasted if an export follows."""
        assert self._prompt, "The graph is not at its prompt."
        self._resumed_message = ""
        if not self._is_ready_to_write:
            get_ready_to_write(self._session)
            self._is_ready_to_write = True
        masked = self._masked(with_pictures_brought_in(message, self._session))
        return self._serve(resuming(self._prompt, PromptPause(answer=masked)), sums_up)

    def prepare_defence(self, minutes: int = 0) -> RequestResult:
        """Write what is missing of the slides and the jury's questions, and export the talk."""
        message = f"Prépare ma soutenance{f' de {minutes} minutes' if minutes else ''}."
        return RequestResult() if self.has_just_resumed(message) else self.send(message)

    def leave(self) -> None:
        if self._prompt:
            self._prompt = self._run(resuming(self._prompt, PromptPause(answer="exit")))

    def offer_import(self) -> ImportResult | None:
        """Offer the edits of the exported DOCX, once for each time that it is saved."""
        path = edited_docx(self._session.workspace)
        if not path or path.stat().st_mtime_ns == self._offered_docx:
            return None
        self._offered_docx = path.stat().st_mtime_ns
        return offer_import(self._session)

    def _serve(self, command: Any, sums_up: bool = True) -> RequestResult:
        session = self._session
        follow_shifts(session, may_mend=True)
        before, self._rounds, self._approvals = session.snapshot().report.text, Rounds(session), Approvals(session)
        try:
            self._prompt = self._run(command)
        except KeyboardInterrupt:
            state = self._graph.get_state(THREAD)
            if any(task.name == "preparation" for task in state.tasks) or state.values.get("preparing"):
                raise  # There is no prompt to go back to before the weeks are prepared.
            session.notice("Interrompu. Ce qui était accepté est gardé ; « continue » reprend.")
            self._prompt = self._run(FROM_THE_TOP)
            return RequestResult()
        request, snapshot = self._request, session.snapshot()
        if request.only_talked and not session.is_attended:
            session.notice(ONLY_TALKED)
        has_changed = snapshot.report.text != before
        export = export_report(session, offers_fit=False) if request.exports else None
        report = report_state(session) if has_changed and sums_up and not export else None
        talk = export_talk(session) if request.defence else None
        return RequestResult(report, self._approvals.let_through if has_changed else [], talk, export)

    def _run(self, command: Any) -> Interrupt | None:
        """Run the graph until it waits at the prompt, and return that pause."""
        return self._follow(GraphRun(self._stream, self._answer, command)).pause

    def _stream(self, command: Any) -> Iterator[dict[str, Any]]:
        return self._graph.stream(
            command, self._config, context=self._context, stream_mode="updates", durability="sync"
        )

    def _answer(self, payload: InterruptPayload) -> InterruptPayload:
        if isinstance(payload, ApprovalPause):
            return self._approvals.decide(payload)
        assert isinstance(payload, QuestionPause)
        if self._session.options.approves_all:
            return payload.answered(decision="refused", unread=True)
        return self._rounds.ask(payload)

    def _follow_by_events(self, run: GraphRun) -> GraphRun:
        while True:
            for message in run.messages():
                self._session.front_end.show(MessageAdded(message))
            if not (following := run.resumed()):
                return run
            run = following


def _tracer(session: Session, stack: ExitStack) -> Any:
    extras.require(TRACING, "MLflow", session.progress)
    from AgentReact.agent.tracing import tracing

    return stack.enter_context(tracing(session.workspace, session.settings.tracking_uri, session.notes().mask))


@contextmanager
def open_conversation(
    session: Session, follow: Follower | None = None, afresh: bool = False, prepares: bool = True
) -> Iterator[Conversation]:
    """Open the stored conversation, or a new one. Without `follow`, its messages reach the front end as events."""
    workspace, model = session.workspace, session.model
    with ExitStack() as stack:
        index = stack.enter_context(session.locked_index())
        forget_replies = PaidReplies(workspace).forget
        saver = stack.enter_context(open_checkpoints(workspace.conversation, session.progress, forget_replies))
        if afresh:
            saver.delete_thread(THREAD["configurable"]["thread_id"])
        callbacks = [_tracer(session, stack)] if session.options.traces or session.settings.tracking_uri else []
        context = Context(
            settings=session.settings,
            workspace=workspace,
            snapshot=session.snapshot,
            pages=session.pages,
            index=index,
            progress=session.progress,
            interactive=session.is_attended,
            approves_all=session.options.approves_all,
            window=model.window,
            spending=model.spending,
            team=session.teams.current,
            defence=session.teams.defence,
            prepares=prepares,
        )
        try:
            yield (conversation := Conversation(session, build_graph(saver), context, callbacks, follow))
        finally:
            if model.spending.this_run.calls and not model.is_by_hand:
                session.say(f"Cette fois : {model.spending.this_run}.", "aside")
    if conversation.has_ended:
        with session.locked():
            mark_at_rest(session)
