"""The writer of the defence. Code chooses its steps, whatever the model, which keeps it to four calls."""

import re
from collections.abc import Callable

from langchain_core.messages import AIMessage, AnyMessage, ToolCall

from AgentReact.check.checker import Checker
from AgentReact.defence.freshness import printed_numbers
from AgentReact.defence.juror import Juror
from AgentReact.defence.leads import Leads
from AgentReact.defence.questions import JuryQuestion, questions_in, questions_text
from AgentReact.defence.talk import talk
from AgentReact.defence.timing import timed
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.messages import APPLIED, Outcome, outcome_of
from AgentReact.prompts.templates import data_in
from AgentReact.report.gates import for_a_model
from AgentReact.report.slides import (
    LEAST_MINUTES,
    MINUTES,
    MOST_MINUTES,
    QUESTIONS_FILE,
    TITLES,
    USUAL_MINUTES,
    Deck,
)
from AgentReact.report.store import EXTRACTIVE, ReportStore
from AgentReact.report.titles import title_key
from AgentReact.tools.drafts import mended
from AgentReact.tools.mending import Fix
from AgentReact.tools.slides import SLIDES, mend_slides, move_slide, write_questions, write_slides
from AgentReact.writers.base import Turn
from AgentReact.writers.requests import QUESTION, order_in, orders_the_report
from AgentReact.writers.stepwise import applicable, last_calls
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress

SLIDE = r"(?:diapo(?:sitive)?|slide)s?"
NAMES_IT = re.compile(
    r"(?!.*\b(?:au|dans (?:le|mon)) rapport)(?:(?!rapport|partie|conclusion|introduction|remerciements)\w+\W+){0,6}"
    rf"(?:{SLIDE}|soutenance|diaporama|(?:l'|mon )oral|powerpoint|pptx|questions du jury|my defen[cs]e)\b"
    r"|refais les questions"
)
LASTS = re.compile(rf"(?i)\b(?:de|en|pour|à|dure|of) {MINUTES.pattern.removeprefix('(?i)')}")
ASKS_FOR_IT = re.compile(
    r"(?:prepar|fai|ecri|redig|cre|gener|aide|je (?:veux|voudrais)|ma |la |soutenance|les |mes )\w*"
)
ASKS_FOR_A_CHANGE = re.compile(r"\b(?:trop|plus|moins|sur)\b")
ONCE_MORE = re.compile(r"(?:refai|recommenc|regener|actualis|mets? .{0,25}a jour)")
REMOVES = re.compile(rf"(?:supprime|retire|enleve)\w* la {SLIDE} (\d+)\W*")
MOVES = re.compile(rf"(?:deplace|mets?)\w* la {SLIDE} (\d+) (avant|apres) la (?:{SLIDE} )?(\d+)\W*")
NO_REPORT = (
    "La soutenance se tire du rapport, et il n'y en a pas encore : "
    "lancez « rapport » et écrivez « rédige mon rapport »."
)
DONE = "« rapport rehearse », ou /repetition, vous pose les questions du jury."
BY_HAND = (
    "Sans grand modèle, je sais « refais la soutenance », « supprime la diapo 4 » et "
    "« déplace la diapo 4 avant la 2 ». Pour le reste, modifiez rapport/soutenance.md, puis tapez /soutenance."
)
Mender = Callable[[dict[str, str], Snapshot], dict[str, list[Fix]]]


def is_about_the_defence(request: str) -> bool:
    if orders_the_report(request):
        return False
    order = order_in(request)
    return bool(NAMES_IT.match(order)) and (not QUESTION.search(order) or "questions du jury" in order)


def minutes_of(snapshot: Snapshot, request: str = "") -> int:
    asked = int(stated[1]) if (stated := LASTS.search(request)) else 0
    minutes = asked or Deck(snapshot.slides).minutes or snapshot.notes.stage.soutenance.minutes or USUAL_MINUTES
    return max(LEAST_MINUTES, min(MOST_MINUTES, minutes))


def _rearranging(order: str, places: dict[int, int]) -> ToolCall | None:
    slide, *target = [places.get(int(one), -1) for one in re.findall(r"\d+", order)] or [-1]
    if move := MOVES.fullmatch(order):
        return move_slide.called_with(slide=slide, target=target[0], after=move[2] == "apres")
    return move_slide.called_with(slide=slide) if REMOVES.fullmatch(order) else None


class Speaker:
    reads_briefing = False
    needs_watching = False

    def __init__(
        self, workspace: Workspace, progress: Progress, juror: Juror | None = None, mend: Mender | None = None
    ) -> None:
        self._workspace, self._progress, self._juror, self._mend = workspace, progress, juror, mend
        self.most_returns = int(bool(mend))

    @property
    def name(self) -> str:
        return self._juror.model.name if self._juror else EXTRACTIVE

    def request_size(self, turn: Turn) -> int:
        return 0  # It sends none of the conversation.

    def _questions(self, snapshot: Snapshot) -> list[JuryQuestion]:
        leads = Leads(snapshot, Checker(snapshot, self._workspace).check(snapshot.report)).questions()
        return self._juror.questions(snapshot, leads) if self._juror else leads

    def _slides(self, snapshot: Snapshot, minutes: int, wish: str, before: str = "") -> str:
        questions = questions_in(for_a_model(ReportStore(self._workspace).text(QUESTIONS_FILE), snapshot.notes.mask))
        if self._juror:
            self._progress.notice("Rédaction des diapositives…", "dim")
            reply = mended(self._juror.slides(snapshot, minutes, questions, wish, before), snapshot.corpus)
            text = reply[start.start() :] if (start := re.search(r"(?m)^(?:##? |> )", reply)) else ""
            deck = Deck(
                f"# {TITLES[snapshot.language][0].format(minutes)}\n\n" + re.sub(r"\A# .*\s*", "", text).strip() + "\n"
            )
            if len(deck.talk) > 2:
                return deck.text if before else timed(deck, minutes, snapshot)
            self._progress.notice("Le modèle n'a pas rendu de diapositives lisibles.")
        return "" if before else talk(snapshot, minutes, questions)

    def _after_a_draft(self, call: ToolCall, result: AnyMessage, turn: Turn) -> ToolCall | None:
        if outcome_of(result) is Outcome.RETURNED and self._mend and SLIDES in turn.sent_back:
            fixes = [one for own in self._mend({SLIDES: data_in(result.text)}, turn.snapshot).values() for one in own]
            return mend_slides.called_with(fixes=applicable(fixes, SLIDES, turn))
        draft = call["args"].get("content") or (turn.sent_back[SLIDES].text if SLIDES in turn.sent_back else "")
        if outcome_of(result) is Outcome.ERROR and call["name"] == mend_slides.name:
            return write_slides.called_with(content=draft)
        if outcome_of(result) is Outcome.REFUSED and draft and (reason := turn.objections.get(title_key(SLIDES))):
            text = self._slides(turn.snapshot, Deck(draft).minutes or minutes_of(turn.snapshot), reason, draft)
            return write_slides.called_with(content=text) if text else None
        return None

    def next_step(self, turn: Turn) -> AIMessage:
        snapshot, order, last = turn.snapshot, order_in(turn.wish), last_calls(turn)
        if not any(part.spec.in_body for part in snapshot.report.top_parts):
            return AIMessage(NO_REPORT)
        if last and last[-1][0]["name"] != write_questions.name:
            if call := self._after_a_draft(*last[-1], turn):
                return AIMessage("", tool_calls=[call])
            if outcome_of(last[-1][1]) is Outcome.ERROR:
                return AIMessage(last[-1][1].text)
            return AIMessage(DONE if outcome_of(last[-1][1]) in APPLIED else "Les diapositives n'ont pas changé.")
        return self._first_steps(order, turn, has_asked=bool(last))

    def _first_steps(self, order: str, turn: Turn, has_asked: bool) -> AIMessage:
        """A talk that exists is the student's: it is written anew only on a request for the whole of it."""
        snapshot, names_one = turn.snapshot, re.search(rf"{SLIDE} (?:n\W+)?\d", order)
        stated, minutes = Deck(snapshot.slides).minutes, minutes_of(snapshot, "" if names_one else turn.wish)
        again = ONCE_MORE.match(order) and not names_one
        only_questions = "questions" in order and not re.search(f"{SLIDE}|soutenance", order)
        if not has_asked and (not snapshot.has_questions or (again and not re.search(SLIDE, order))):
            return AIMessage(
                "", tool_calls=[write_questions.called_with(content=questions_text(self._questions(snapshot)))]
            )
        if not only_questions and (not snapshot.slides.strip() or again or stated not in (0, minutes)):
            text = self._slides(snapshot, minutes, turn.wish)
        elif call := _rearranging(order, printed_numbers(self._workspace, snapshot)):
            return AIMessage("", tool_calls=[call])
        elif only_questions or (ASKS_FOR_IT.match(order) and not names_one and not ASKS_FOR_A_CHANGE.search(order)):
            return AIMessage(DONE if has_asked else "Elle est déjà écrite : « refais la soutenance » la recommence.")
        else:
            text = self._slides(snapshot, minutes, turn.wish, snapshot.slides)
        return AIMessage("", tool_calls=[write_slides.called_with(content=text)]) if text else AIMessage(BY_HAND)
