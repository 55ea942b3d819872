"""The writer whose steps are chosen by code. A `Pen` gives it the words: the student's own, or a model's."""

from typing import Protocol

from langchain_core.messages import AIMessage, AnyMessage, ToolCall

from AgentReact.evidence.coverage import find_gaps
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.messages import APPLIED, Outcome, calls_of, last_request, last_turn, outcome_of
from AgentReact.prompts.templates import data_in, prompt
from AgentReact.report.plan.sections import Plan
from AgentReact.report.titles import title_key
from AgentReact.tools.mending import Fix, fixed, mend_sentences, returned_under
from AgentReact.tools.parts import append_part_to_report
from AgentReact.tools.plan import propose_plan
from AgentReact.tools.todo import keep_preference
from AgentReact.writers.base import Turn
from AgentReact.writers.commenting import Commenting
from AgentReact.writers.requests import Change, Revision, Wish, adding_weeks, change_in, is_a_preference, understand
from RAG.language.text import number_ranges

Drafts = dict[str, str]  # by title
CANNOT = "Je ne sais pas faire cela, ou je ne trouve pas cette partie (voir /plan)."
KEPT = (
    "Ce souhait est gardé dans stage.toml, et rien n'a changé pour l'instant : seul un grand modèle sait l'appliquer."
)
NOTHING_TO_CHANGE = {
    Change.SHORTEN: "Rien n'a changé : je ne vois rien à retirer.",
    Change.EXPAND: "Rien n'a changé : je ne trouve rien de plus dans vos notes. /questions et /note les complètent.",
}
REQUESTS = (
    "« rédige mon rapport », « raccourcis la partie 3 », « développe la partie 3 », « ajoute la semaine 9 », "
    "« supprime la partie 2 », « déplace la partie 4 avant la partie 2 », « intègre mes réponses », "
    "« traite les commentaires », « lis la partie 1 », et les questions sur vos notes"
)


class Drafter(Protocol):
    most_returns: int
    needs_watching: bool
    takes_any_instruction: bool
    abilities: str  # told to the student, with `{requests}` for what every pen understands

    @property
    def name(self) -> str: ...

    def plan(self, snapshot: Snapshot, wishes: str, is_another: bool) -> tuple[Plan, str]:
        """Return it with its problem, or nothing if it has no other. `wishes` are the student's own words."""

    def write(self, sections: Plan, snapshot: Snapshot, wishes: str) -> Drafts:
        """Write the first of them, and as many of the next as it does at once."""

    def revise(self, revisions: list[Revision], snapshot: Snapshot) -> Drafts:
        """Leave out those that it cannot make."""

    def mend(self, faults: dict[str, str], snapshot: Snapshot) -> dict[str, list[Fix]]:
        """`faults` is what the check said of each draft, by title."""

    def caveat(self, snapshot: Snapshot) -> str:
        """Tell the student what kind of text they have got."""


def _told(result: AnyMessage) -> str:
    """Say a tool's result to the student."""
    if outcome_of(result) in (Outcome.DONE, Outcome.ERROR):
        return data_in(result.text).strip()
    return "C'est fait ; /undo l'annule." if outcome_of(result) in APPLIED else "Rien n'a changé."


def _wishes(turn: Turn) -> str:
    return "\n".join([turn.wish, *(remark.replace("\n", " : ") for remark in turn.remarks)])


def _proposing_plan(plan: Plan, problem: str) -> AIMessage:
    sections = [section.model_dump(mode="json", exclude={"words"}) for section in plan]
    return AIMessage("", tool_calls=[propose_plan.called_with(sections=sections, problem=problem)])


def _proposing(drafts: Drafts) -> AIMessage:
    return AIMessage(
        "", tool_calls=[append_part_to_report.called_with(title=one, content=drafts[one]) for one in drafts]
    )


def last_calls(turn: Turn) -> list[tuple[ToolCall, AnyMessage]]:
    """Pair the calls of the last turn with their results, if that turn served the current request."""
    start = last_turn(turn.history)
    calls = calls_of(turn.history[start]) if start > last_request(turn.history) else []
    return list(zip(calls, turn.history[start + 1 :], strict=False))


def _draft_in(call: ToolCall, turn: Turn) -> tuple[str, str] | None:
    """Return its title and its text."""
    if call["name"] == mend_sentences.name:
        draft = returned_under(call["args"]["title"], turn.sent_back)
        return draft.title, fixed(draft, [Fix(**fix) for fix in call["args"]["fixes"]])
    return (call["args"]["title"], call["args"]["content"]) if call["name"] == append_part_to_report.name else None


def applicable(fixes: list[Fix], title: str, turn: Turn) -> list[dict[str, object]]:
    asked = returned_under(title, turn.sent_back).sentences
    return [fix.model_dump() for fix in fixes if str(fix.number) in asked]


def _objected_to(call: ToolCall, result: AnyMessage, turn: Turn) -> Revision | None:
    if outcome_of(result) not in (Outcome.RETURNED, Outcome.REFUSED) or not (draft := _draft_in(call, turn)):
        return None
    title, text = draft
    if outcome_of(result) is Outcome.RETURNED:
        return Revision(title, text, result.text)
    titles = {part.number: part.title for part in turn.snapshot.report.parts}
    reason = turn.objections.get(title_key(titles.get(title, title)), "")
    return Revision(title, text, reason, change_in(reason) or Change.OTHER) if reason else None


class StepwiseWriter:
    reads_briefing = False

    def __init__(self, pen: Drafter) -> None:
        self._pen, self.most_returns, self.needs_watching = pen, pen.most_returns, pen.needs_watching

    @property
    def name(self) -> str:
        return self._pen.name

    def request_size(self, turn: Turn) -> int:
        return 0  # It sends none of the conversation.

    def _revised(self, revisions: list[Revision], snapshot: Snapshot) -> Drafts:
        drafts, before = self._pen.revise(revisions, snapshot), {one.title: one.text for one in revisions}
        return {title: text for title, text in drafts.items() if text.strip() != before[title].strip()}

    def _second_drafts(self, turn: Turn) -> list[ToolCall]:
        """A returned draft that the pen cannot mend goes to the student as it is, with its findings."""
        by_sentence = {draft.title for draft in turn.sent_back.values()}
        faults, revisions, unchanged = dict[str, str](), list[Revision](), Drafts()
        for call, result in last_calls(turn):
            is_returned = outcome_of(result) is Outcome.RETURNED
            if is_returned and call["args"]["title"] in by_sentence:
                faults[call["args"]["title"]] = data_in(result.text)
            elif revision := _objected_to(call, result, turn):
                revisions.append(revision)
                unchanged |= {revision.title: revision.text} if is_returned else {}
        fixes = self._pen.mend(faults, turn.snapshot) if faults else {}
        drafts = unchanged | self._revised(revisions, turn.snapshot) if revisions else {}
        mends = [
            mend_sentences.called_with(title=title, fixes=applicable(fixes.get(title, []), title, turn))
            for title in faults
        ]
        return mends + _proposing(drafts).tool_calls

    def next_step(self, turn: Turn) -> AIMessage:
        snapshot, last = turn.snapshot, last_calls(turn)
        if calls := self._second_drafts(turn):
            return AIMessage("", tool_calls=calls)
        if turn.was_told_of_gaps:
            return self._filling_gaps(snapshot, has_tried=bool(last))
        wish = understand(turn.wish, snapshot)
        if wish is Wish.COMMENTS:
            return Commenting(self._revised, self._pen.takes_any_instruction).next_step(turn, last)
        adds_one_part = isinstance(wish, list) and wish[0].is_new
        # Once its parts exist, `Rédige l'introduction et la conclusion` would read as a revision.
        if wish is Wish.WRITE or (turn.has_added_parts and not adds_one_part):
            return self._write(turn, last)
        if last:
            return AIMessage(KEPT if last[-1][0]["name"] == keep_preference.name else _told(last[-1][1]))
        if wish is Wish.REPLAN:  # With no other, the student edits the one that there is.
            plan, problem = self._pen.plan(snapshot, _wishes(turn), is_another=True)
            return _proposing_plan(plan or snapshot.plan, problem)
        if isinstance(wish, dict):
            return AIMessage("", tool_calls=[wish])
        if isinstance(wish, list):
            kept = [keep_preference.called_with(quote=turn.wish)] if is_a_preference(turn.wish, snapshot) else []
            if calls := kept + _proposing(self._revised(wish, snapshot)).tool_calls:
                return AIMessage("", tool_calls=calls)
            if wish[0].change in NOTHING_TO_CHANGE:
                return AIMessage(NOTHING_TO_CHANGE[wish[0].change])
        abilities = self._pen.abilities.format(requests=REQUESTS)
        return AIMessage(abilities if wish is Wish.UNKNOWN else f"{CANNOT} {abilities}")

    def _filling_gaps(self, snapshot: Snapshot, has_tried: bool) -> AIMessage:
        weeks = [] if has_tried or snapshot.remaining else find_gaps(snapshot.report, snapshot.corpus).weeks
        revisions = adding_weeks(weeks, prompt("replies/add_weeks", weeks=number_ranges(weeks)), snapshot)
        if revisions and (drafts := self._revised(revisions, snapshot)):
            return _proposing(drafts)
        return AIMessage("Ce qui n'a pas trouvé place dans le rapport, s'il en reste, est listé ci-dessous.")

    def _planning(self, turn: Turn) -> AIMessage:
        was_refused = propose_plan.name in turn.declined
        may_try = not was_refused or turn.objections.get(propose_plan.name)
        if may_try and (planned := self._pen.plan(turn.snapshot, _wishes(turn), is_another=was_refused))[0]:
            return _proposing_plan(*planned)
        return AIMessage("Je n'ai que ce plan à proposer : redemandez-le, puis adaptez-le avec « m ».")

    def _write(self, turn: Turn, last: list[tuple[ToolCall, AnyMessage]]) -> AIMessage:
        snapshot = turn.snapshot
        if last and all(outcome_of(result) is Outcome.ERROR for _, result in last):
            return AIMessage(_told(last[-1][1]))
        if not snapshot.plan:
            return self._planning(turn)
        if sections := [one for one in snapshot.remaining if title_key(one.title) not in turn.declined]:
            return _proposing(self._pen.write(sections, snapshot, _wishes(turn)))
        left = ", ".join(f"« {section.title} »" for section in snapshot.remaining)
        state = f"Il reste à écrire : {left}." if left else "Toutes les parties du plan sont écrites."
        return AIMessage(f"{state} {self._pen.caveat(snapshot)}")
