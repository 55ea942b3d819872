"""The writer whose steps are chosen by code. A `Drafter` gives it the words: the student's own, or a model's."""

from dataclasses import replace
from typing import Protocol

from langchain.messages import AIMessage, AnyMessage, ToolCall

from AgentReact.evidence.coverage import unused_weeks
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.messages import APPLIED, Outcome, calls_of, last_request, last_turn, objection_in, outcome_of
from AgentReact.prompts.templates import data_in, prompt
from AgentReact.report.plan.sections import Plan
from AgentReact.report.titles import title_key
from AgentReact.tools.comments import ask_student
from AgentReact.tools.editing import edit_part
from AgentReact.tools.layout import export_files, set_layout
from AgentReact.tools.mending import Fix, fixed, mend_sentences, returned_under
from AgentReact.tools.parts import append_part_to_report, move_part, remove_part
from AgentReact.tools.plan import propose_plan
from AgentReact.tools.reading import read_part
from AgentReact.tools.searching import search_in_files
from AgentReact.tools.slides import prepare_defence
from AgentReact.tools.todo import keep_preference
from AgentReact.writers.base import Turn
from AgentReact.writers.commenting import Commenting
from AgentReact.writers.orders import Action, Order, ProposedPlan, adding_weeks, lengthening, revisions_for, shortening
from AgentReact.writers.phrases import LISTED, documented_order
from AgentReact.writers.revising import Revision, RevisionKind
from RAG.language.text import number_ranges
from RAG.workspace.errors import BadInput

Drafts = dict[str, str]  # by title
ORDER = "order"  # in the metadata of each step
KEPT = "Ce souhait est gardé dans stage.toml, pour tout le rapport."
FILES_FOLLOW = "Voici les fichiers."
WRITING_MEANWHILE = "En attendant, voici ce qu'il reste à écrire du rapport."
NOTHING_TO_CHANGE = {
    RevisionKind.SHORTEN: "Rien n'a changé : je ne vois rien à retirer.",
    RevisionKind.EXPAND: (
        "Rien n'a changé : je ne trouve rien de plus dans vos notes. /questions et /note les complètent."
    ),
}


class Drafter(Protocol):
    """Where the words come from when code chooses the steps: a model, or the student's own sentences."""

    most_returns: int
    takes_any_instruction: bool
    is_by_hand: bool  # The student carries each of its calls, so none is made that can be done without.
    abilities: str  # told to the student, with `{phrases}` for the documented ones

    @property
    def name(self) -> str: ...

    def understand(self, message: str, snapshot: Snapshot) -> Order:
        """Say what a message asks for, when it is not one of the documented phrases."""

    def plan(self, snapshot: Snapshot, wishes: str, is_another: bool) -> ProposedPlan:
        """Return a plan. It has no sections if another is asked for and there is none."""

    def write(self, sections: Plan, snapshot: Snapshot, wishes: str) -> Drafts:
        """Write the first section, and as many of the next as fit in one go. `wishes` are the student's words."""

    def revise(self, revisions: list[Revision], snapshot: Snapshot) -> Drafts:
        """Return the revised texts, without the revisions that could not be made."""

    def mend(self, faults: dict[str, str], snapshot: Snapshot) -> dict[str, list[Fix]]:
        """Return fixes for the sentences of drafts that were sent back. `faults` is what the check said, by title."""

    def caveat(self, snapshot: Snapshot) -> str:
        """Return the warning that tells the student what kind of text they have got."""


def _result_message(result: AnyMessage) -> str:
    """Word a tool's result for the student."""
    if outcome_of(result) in (Outcome.DONE, Outcome.ERROR):
        return data_in(result.text).strip()
    return "C'est fait ; /undo l'annule." if outcome_of(result) in APPLIED else "Rien n'a changé."


def _wishes(turn: Turn) -> str:
    return "\n".join([turn.wish, *(remark.replace("\n", " : ") for remark in turn.remarks)])


def _proposing_plan(plan: ProposedPlan) -> AIMessage:
    sections = [section.model_dump(mode="json") for section in plan.sections]
    call = propose_plan.called_with(sections=sections, problem=plan.problem, pages=plan.pages)
    return AIMessage("", tool_calls=[call])


def _editing(order: Order) -> list[ToolCall]:
    return [
        append_part_to_report.called_with(title=str(edit.part), content=edit.new)
        if edit.whole
        else edit_part.called_with(title=str(edit.part), old=edit.old, new=edit.new)
        for edit in order.edits
    ]


def _instructions_after_edits(last: list[tuple[ToolCall, AnyMessage]]) -> str:
    """Say what the last turn leaves to do: edits that were refused with a reason, and answers to bring in."""
    instructions = []
    for call, result in last:
        arguments = call["args"]
        if call["name"] == edit_part.name and (reason := objection_in(result)):
            named = {name: arguments[name] for name in ("title", "old", "new")}
            instructions.append(prompt("replies/edit_refused", reason=reason, **named))
        elif call["name"] == ask_student.name and "title" in arguments and outcome_of(result) is Outcome.DONE:
            instructions.append(prompt("replies/bring_in", **arguments))
    return "\n".join(instructions)


def _proposing(drafts: Drafts) -> AIMessage:
    calls = [append_part_to_report.called_with(title=title, content=text) for title, text in drafts.items()]
    return AIMessage("", tool_calls=calls)


def last_calls(turn: Turn) -> list[tuple[ToolCall, AnyMessage]]:
    """Pair the calls of the last turn with their results, if that turn served the current request."""
    start = last_turn(turn.history)
    calls = calls_of(turn.history[start]) if start > last_request(turn.history) else []
    return list(zip(calls, turn.history[start + 1 :], strict=False))


def _draft_in(call: ToolCall, turn: Turn) -> tuple[str, str] | None:
    """Return the title and the text that a call proposes, if it proposes a part."""
    if call["name"] == mend_sentences.name:
        draft = returned_under(call["args"]["title"], turn.sent_back)
        return draft.title, fixed(draft, [Fix(**fix) for fix in call["args"]["fixes"]])
    return (call["args"]["title"], call["args"]["content"]) if call["name"] == append_part_to_report.name else None


def applicable_fixes(fixes: list[Fix], title: str, turn: Turn) -> list[dict[str, object]]:
    """Keep the fixes to sentences that the check sent back, as a tool's arguments."""
    returned = returned_under(title, turn.sent_back).sentences
    return [fix.model_dump() for fix in fixes if str(fix.number) in returned]


def _revision_after_objection(call: ToolCall, result: AnyMessage, turn: Turn) -> Revision | None:
    """Return the revision to make, if the check sent the call's draft back or the student refused it with a reason."""
    if outcome_of(result) not in (Outcome.RETURNED, Outcome.REFUSED, Outcome.HELD):
        return None
    if not (draft := _draft_in(call, turn)):
        return None
    title, text = draft
    if outcome_of(result) is Outcome.HELD:
        reason = " ".join(objection_in(earlier) for _, earlier in last_calls(turn)).strip()
        return Revision(title, text, prompt("replies/held_revision", reason=reason), may_stay=True)
    if outcome_of(result) is Outcome.RETURNED:
        return Revision(title, text, result.text)
    return Revision(title, text, reason) if (reason := objection_in(result)) else None


def _single_call(order: Order, message: str) -> ToolCall | None:
    """Return the call that carries out the order, if it takes no drafting."""
    parts = list(map(str, order.parts))
    if order.action is Action.SEARCH:
        return search_in_files.called_with(query=message)
    if order.action is Action.DEFENCE:
        instruction = message if order.changes_slides else ""
        return prepare_defence.called_with(minutes=order.minutes, redo=order.redo, instruction=instruction)
    if order.action is Action.READ and parts:
        return read_part.called_with(title=parts[0])
    if order.action is Action.REMOVE and len(parts) == 1:
        return remove_part.called_with(title=parts[0])
    if order.action is Action.MOVE and len(parts) == 2:
        return move_part.called_with(title=parts[0], where=order.place, target=parts[1])
    return None


class StepwiseWriter:
    """Turns a message into an order, and the order into calls, one step at a time."""

    reads_briefing = False
    needs_watching = False

    def __init__(self, drafter: Drafter) -> None:
        self._drafter, self.most_returns = drafter, drafter.most_returns
        self._orders: dict[str, Order] = {}  # by request, so that a model reads each message once

    @property
    def name(self) -> str:
        return self._drafter.name

    def request_size(self, turn: Turn) -> int:
        return 0  # It sends none of the conversation.

    def _revised(self, revisions: list[Revision], snapshot: Snapshot) -> Drafts:
        """Have the drafter make the revisions, and keep the texts that changed."""
        drafts = self._drafter.revise(revisions, snapshot)
        before = {revision.title: revision.text for revision in revisions}
        return {title: text for title, text in drafts.items() if text.strip() != before[title].strip()}

    def _fixes(self, faults: dict[str, str], turn: Turn) -> dict[str, list[Fix]]:
        """Have the drafter mend the returned drafts. By hand, the judge's own corrections spare that call."""
        fixes = {}
        for title in faults if self._drafter.is_by_hand else ():
            draft = returned_under(title, turn.sent_back)
            if draft.sentences.keys() <= draft.corrections.keys():
                fixes[title] = [Fix(number=int(number), text=text) for number, text in draft.corrections.items()]
        to_mend = {title: findings for title, findings in faults.items() if title not in fixes}
        return fixes | (self._drafter.mend(to_mend, turn.snapshot) if to_mend else {})

    def _second_drafts(self, turn: Turn) -> list[ToolCall]:
        """Redo the drafts that were sent back or refused. A returned one that stays the same is proposed as it is."""
        by_sentence = {draft.title for draft in turn.sent_back.values()}
        faults: dict[str, str] = {}
        revisions: list[Revision] = []
        unchanged: Drafts = {}
        for call, result in last_calls(turn):
            is_returned = outcome_of(result) is Outcome.RETURNED
            if is_returned and call["args"]["title"] in by_sentence:
                faults[call["args"]["title"]] = data_in(result.text)
            elif revision := _revision_after_objection(call, result, turn):
                revisions.append(revision)
                if outcome_of(result) is not Outcome.REFUSED:
                    unchanged[revision.title] = revision.text
        fixes = self._fixes(faults, turn)
        drafts = (unchanged | self._revised(revisions, turn.snapshot)) if revisions else {}
        mends = [
            mend_sentences.called_with(title=title, fixes=applicable_fixes(fixes.get(title, []), title, turn))
            for title in faults
        ]
        return mends + _proposing(drafts).tool_calls

    def _order(self, turn: Turn) -> Order:
        """Return what the message asks for. A model reads it only once, even if the program is run again."""
        if turn.request_id not in self._orders:
            replies = turn.history[last_request(turn.history) :]
            stored = [Order(**reply.response_metadata[ORDER]) for reply in replies if ORDER in reply.response_metadata]
            order = stored[-1] if stored else documented_order(turn.wish, turn.snapshot.report)
            self._orders[turn.request_id] = order or self._drafter.understand(turn.wish, turn.snapshot)
        return self._orders[turn.request_id]

    def next_step(self, turn: Turn) -> AIMessage:
        step = self._choose_step(turn)
        if order := self._orders.get(turn.request_id):
            step.response_metadata[ORDER] = order.model_dump(mode="json", exclude={"edits"})
        return step

    def _choose_step(self, turn: Turn) -> AIMessage:
        snapshot, last = turn.snapshot, last_calls(turn)
        if calls := self._second_drafts(turn):
            return AIMessage("", tool_calls=calls)
        if instructions := _instructions_after_edits(last):
            calls = _editing(self._drafter.understand(instructions, snapshot))
            return AIMessage("" if calls else "Rien d'autre n'a changé.", tool_calls=calls)
        if turn.was_told_of_gaps:
            return self._filling_gaps(snapshot, has_tried=bool(last))
        order = self._order(turn)
        goes_on_with_comments = order.action is Action.WRITE and snapshot.open_comments and not snapshot.is_unfinished
        if order.action is Action.COMMENTS or (goes_on_with_comments and not turn.has_added_parts):
            self._orders[turn.request_id] = Order(action=Action.COMMENTS)
            return Commenting(self._revised, self._drafter.takes_any_instruction).next_step(turn, last)
        if order.action is Action.WRITE or (order.action is Action.REPLAN and not snapshot.plan and not last):
            return self._write(turn, last)
        if order.action is Action.UNKNOWN:
            return self._without_an_order(turn, last)
        if order.action is Action.LAYOUT:
            return self._laying_out(order, turn)
        if last:
            return AIMessage(KEPT if last[-1][0]["name"] == keep_preference.name else _result_message(last[-1][1]))
        if order.action is Action.REPLAN:  # With no other plan to offer, the student edits the current one.
            plan = self._drafter.plan(snapshot, _wishes(turn), is_another=True)
            return _proposing_plan(replace(plan, sections=plan.sections or snapshot.plan))
        if order.edits:
            return AIMessage("", tool_calls=_editing(order))
        if call := _single_call(order, turn.wish):
            return AIMessage("", tool_calls=[call])
        return self._revising(order, turn)

    def _laying_out(self, order: Order, turn: Turn) -> AIMessage:
        """Change the layout. If that is not enough, change the text once and fit it again. Then ask for the files."""
        results = [result for result in turn.history[last_request(turn.history) :] if outcome_of(result)]
        layouts = [result for result in results if result.name == set_layout.name]
        if results and results[-1].name == export_files.name:
            has_failed = layouts and outcome_of(layouts[-1]) is Outcome.ERROR
            return AIMessage(_result_message(layouts[-1]).removeprefix("Erreur : ") if has_failed else FILES_FOLLOW)
        if (order.pages or order.settings) and not (results and results[-1].name == set_layout.name):
            return AIMessage("", tool_calls=[set_layout.called_with(pages=order.pages, settings=order.settings)])
        may_revise = len(layouts) == 1 and not turn.declined and order.pages == turn.pages().asked
        resize = shortening if turn.pages().excess > 0 else lengthening
        revisions = resize(turn.pages(), turn.snapshot) if may_revise else []
        if revisions and (drafts := self._revised(revisions, turn.snapshot)):
            return _proposing(drafts)
        return AIMessage("", tool_calls=[export_files.called_with()])

    def _without_an_order(self, turn: Turn, last: list[tuple[ToolCall, AnyMessage]]) -> AIMessage:
        """Say what can be done. With an empty report, or with nobody there to choose, also write what is left."""
        snapshot, abilities = turn.snapshot, self._drafter.abilities.format(phrases=LISTED)
        should_write = snapshot.is_unfinished and (turn.is_unread or not snapshot.report.parts)
        if not (should_write or turn.has_added_parts):
            return AIMessage(abilities)
        step = self._write(turn, last)
        if last or not step.tool_calls:
            return step
        return step.model_copy(update={"content": f"{abilities} {WRITING_MEANWHILE}"})

    def _revising(self, order: Order, turn: Turn) -> AIMessage:
        try:
            revisions = revisions_for(order, turn.wish, turn.snapshot)
        except BadInput as error:
            return AIMessage(str(error))
        calls = [keep_preference.called_with(quote=turn.wish)] if order.action is Action.PREFERENCE else []
        if revisions:
            calls += _proposing(self._revised(revisions, turn.snapshot)).tool_calls
        if calls:
            return AIMessage("", tool_calls=calls)
        change = revisions[0].change if revisions else RevisionKind.OTHER
        return AIMessage(NOTHING_TO_CHANGE.get(change, "Rien n'a changé."))

    def _filling_gaps(self, snapshot: Snapshot, has_tried: bool) -> AIMessage:
        """Try once to add the weeks that a finished report leaves out."""
        leaves_them = has_tried or snapshot.remaining or self._drafter.is_by_hand  # By hand, the examiner is told.
        weeks = [] if leaves_them else unused_weeks(snapshot.report, snapshot.corpus)
        revisions = adding_weeks(weeks, prompt("replies/add_weeks", weeks=number_ranges(weeks)), snapshot)
        if revisions and (drafts := self._revised(revisions, snapshot)):
            return _proposing(drafts)
        return AIMessage("Si des semaines n'ont pas trouvé place dans le rapport, je vous les signalerai.")

    def _planning(self, turn: Turn) -> AIMessage:
        was_refused = propose_plan.name in turn.declined
        if not was_refused or turn.objections.get(propose_plan.name):
            plan = self._drafter.plan(turn.snapshot, _wishes(turn), is_another=was_refused)
            if plan.sections:
                return _proposing_plan(plan)
        return AIMessage("Je n'ai que ce plan à proposer : redemandez-le, puis adaptez-le avec « m ».")

    def _write(self, turn: Turn, last: list[tuple[ToolCall, AnyMessage]]) -> AIMessage:
        """Propose the plan if there is none, or else the next sections."""
        snapshot = turn.snapshot
        if last and all(outcome_of(result) is Outcome.ERROR for _, result in last):
            return AIMessage(_result_message(last[-1][1]))
        if not snapshot.plan:
            return self._planning(turn)
        if sections := [section for section in snapshot.remaining if title_key(section.title) not in turn.declined]:
            return _proposing(self._drafter.write(sections, snapshot, _wishes(turn)))
        titles = ", ".join(f"« {section.title} »" for section in snapshot.remaining)
        state = f"Il reste à écrire : {titles}." if titles else "Toutes les parties du plan sont écrites."
        return AIMessage(f"{state} {self._drafter.caveat(snapshot)}")
