"""The writer of the defence. Code chooses its steps, whatever the model, which keeps it to four calls."""

from collections.abc import Callable
from itertools import chain, dropwhile

from langchain.messages import AIMessage, AnyMessage, ToolCall

from AgentReact.defence.frame import talk_frame, usual_questions, with_outline_and_closing
from AgentReact.defence.freshness import printed_numbers
from AgentReact.defence.juror import Juror
from AgentReact.defence.questions import COUNT, JuryQuestion, questions_in, questions_text
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.messages import APPLIED, Outcome, outcome_of
from AgentReact.prompts.templates import data_in, prompt
from AgentReact.report.gates import for_a_model
from AgentReact.report.slides import (
    LEAST_MINUTES,
    MOST_MINUTES,
    QUESTIONS_FILE,
    TITLES,
    USUAL_MINUTES,
    WORDS_A_MINUTE,
    Deck,
    DefenceOrder,
)
from AgentReact.report.store import EXTRACTIVE, ReportStore
from AgentReact.report.titles import title_key
from AgentReact.tools.drafts import mended
from AgentReact.tools.mending import Fix
from AgentReact.tools.slides import SLIDES, mend_slides, move_slide, write_questions, write_slides
from AgentReact.writers.base import Turn
from AgentReact.writers.stepwise import applicable_fixes, last_calls
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress

NO_REPORT = (
    "La soutenance se tire du rapport, et il n'y en a pas encore : "
    "lancez « rapport » et écrivez « rédige mon rapport »."
)
DONE = "/repetition vous pose les questions du jury."
FRAME = (
    "Vos diapositives sont un cadre : remplissez rapport/soutenance.md, avec ce que vous direz après "
    "« > », puis tapez /soutenance."
)
BY_HAND = "Les diapositives n'ont pas changé : modifiez rapport/soutenance.md, puis tapez /soutenance."
OWN_TOOLS = (write_questions.name, write_slides.name, mend_slides.name, move_slide.name)
Mender = Callable[[dict[str, str], Snapshot], dict[str, list[Fix]]]


def _minutes(snapshot: Snapshot, asked: int = 0) -> int:
    """Choose the talk's length: the one asked for, or else the current talk's, the school's or the usual one."""
    minutes = asked or Deck(snapshot.slides).minutes or snapshot.notes.stage.soutenance.minutes or USUAL_MINUTES
    return max(LEAST_MINUTES, min(MOST_MINUTES, minutes))


def _message_with(call: ToolCall) -> AIMessage:
    return AIMessage("", tool_calls=[call])


class Speaker:
    """Writes the jury's questions, then the slides. Without a `juror`, it only makes a frame to fill in."""

    reads_briefing = False
    needs_watching = False

    def __init__(
        self,
        workspace: Workspace,
        progress: Progress,
        juror: Juror | None = None,
        mend: Mender | None = None,
        writes_slides: bool = True,
    ) -> None:
        self._workspace, self._progress, self._juror, self._mend = workspace, progress, juror, mend
        self._slide_writer = juror if writes_slides else None
        self.most_returns = 1 if mend else 0

    @property
    def name(self) -> str:
        return self._juror.model.name if self._juror else EXTRACTIVE

    def request_size(self, turn: Turn) -> int:
        return 0  # It sends none of the conversation.

    def _questions(self, snapshot: Snapshot) -> list[JuryQuestion]:
        """Return the model's questions, made up to the number with the usual ones."""
        from_model = self._juror.questions(snapshot) if self._juror else []
        return [*from_model, *usual_questions(snapshot)][:COUNT]

    def _slides(self, snapshot: Snapshot, minutes: int, wish: str, before: str = "") -> str:
        """Write a new talk, or revise the talk `before`. A revision that no model could make is empty."""
        if self._slide_writer:
            self._progress.notice("Rédaction des diapositives…", "dim")
            stored = ReportStore(self._workspace).text(QUESTIONS_FILE)
            questions = questions_in(for_a_model(stored, snapshot.notes.mask))
            reply = mended(self._slide_writer.slides(snapshot, minutes, questions, wish, before), snapshot.corpus)
            lines = dropwhile(lambda line: not line.startswith(("## ", "> ")), reply.split("\n"))
            slides = "\n".join(lines).strip()
            deck = Deck(f"# {TITLES[snapshot.language][0].format(minutes)}\n\n{slides}\n")
            if len(deck.talk) > 2:
                return deck.text if before else self._timed(with_outline_and_closing(deck, snapshot), minutes, snapshot)
            self._progress.notice("Le modèle n'a pas rendu de diapositives lisibles.")
        return "" if before else talk_frame(snapshot, minutes)

    def _timed(self, deck: Deck, minutes: int, snapshot: Snapshot) -> str:
        """Have the notes revised once if they miss the minutes, since a model counts words badly."""
        if deck.lasts(minutes) or (self._juror and self._juror.model.is_by_hand):
            return deck.text
        counts = {"words": round(deck.spoken_minutes * WORDS_A_MINUTE), "aim": minutes * WORDS_A_MINUTE}
        revised = self._slides(snapshot, minutes, prompt("defence/retime", **counts), deck.text)
        return with_outline_and_closing(Deck(revised), snapshot).text if revised else deck.text

    def _second_draft(self, call: ToolCall, result: AnyMessage, turn: Turn) -> ToolCall | None:
        """Return the call that tries again after slides were sent back, badly mended, or refused with a reason."""
        outcome = outcome_of(result)
        if outcome is Outcome.RETURNED and self._mend and SLIDES in turn.sent_back:
            fixes_by_title = self._mend({SLIDES: data_in(result.text)}, turn.snapshot)
            fixes = list(chain.from_iterable(fixes_by_title.values()))
            return mend_slides.called_with(fixes=applicable_fixes(fixes, SLIDES, turn))
        draft = call["args"].get("content") or (turn.sent_back[SLIDES].text if SLIDES in turn.sent_back else "")
        if outcome is Outcome.ERROR and call["name"] == mend_slides.name:
            return write_slides.called_with(content=draft)
        reason = turn.objections.get(title_key(SLIDES))
        if outcome is Outcome.REFUSED and draft and reason:
            text = self._slides(turn.snapshot, Deck(draft).minutes or _minutes(turn.snapshot), reason, draft)
            return write_slides.called_with(content=text) if text else None
        return None

    def next_step(self, turn: Turn) -> AIMessage:
        if not any(part.spec.in_body for part in turn.snapshot.report.top_parts):
            return AIMessage(NO_REPORT)
        last = [(call, result) for call, result in last_calls(turn) if call["name"] in OWN_TOOLS]
        if not last or last[-1][0]["name"] == write_questions.name:
            return self._first_steps(turn.defence or DefenceOrder(), turn.snapshot, has_proposed_questions=bool(last))
        call, result = last[-1]
        if retry := self._second_draft(call, result, turn):
            return _message_with(retry)
        if outcome_of(result) is Outcome.ERROR:
            return AIMessage(result.text)
        if outcome_of(result) not in APPLIED:
            return AIMessage("Les diapositives n'ont pas changé.")
        return AIMessage(f"{FRAME} {DONE}" if call["name"] == write_slides.name and not self._slide_writer else DONE)

    def _first_steps(self, order: DefenceOrder, snapshot: Snapshot, has_proposed_questions: bool) -> AIMessage:
        """Write the questions, then the slides. A talk that exists is the student's, and is redone only on request."""
        if not has_proposed_questions and (not snapshot.has_questions or order.redo in ("questions", "both")):
            return _message_with(write_questions.called_with(content=questions_text(self._questions(snapshot))))
        if order.redo == "questions":
            return AIMessage(DONE)
        minutes = _minutes(snapshot, order.minutes)
        has_another_length = Deck(snapshot.slides).minutes not in (0, minutes)
        if not snapshot.slides.strip() or order.redo != "nothing" or has_another_length:
            text = self._slides(snapshot, minutes, order.instruction)
        elif order.moved_slide is not None:
            places = printed_numbers(self._workspace, snapshot)
            slide = places.get(order.moved_slide, -1)
            target = None if order.target is None else places.get(order.target, -1)
            return _message_with(move_slide.called_with(slide=slide, target=target, after=order.after))
        elif order.instruction:
            text = self._slides(snapshot, minutes, order.instruction, snapshot.slides)
        elif has_proposed_questions:
            return AIMessage(DONE)
        else:
            return AIMessage("Elle est déjà écrite : « refais la soutenance » la recommence.")
        return _message_with(write_slides.called_with(content=text)) if text else AIMessage(BY_HAND)
