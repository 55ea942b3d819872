"""The drafter that is a capable model with few calls to spend: one call for the plan, then several sections a call."""

from contextlib import suppress
from functools import partial

from pydantic import ValidationError

from AgentReact.evidence.assignment import MOST_WORDS_A_CALL, USUAL_WORDS, brief, next_sections
from AgentReact.evidence.dossier import dossier
from AgentReact.evidence.material import fact_sheet, intentions, sources_and_report
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.summaries import Summaries
from AgentReact.interview.tutor import questions_task
from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.jobs import Job, has_shape, parsed_as
from AgentReact.models.messages import is_cut, question
from AgentReact.models.window import CHARACTERS_PER_TOKEN, in_batches
from AgentReact.prompts.skills import FIGURE_SKILL, PLAN_SKILL, skill_text
from AgentReact.prompts.templates import LANGUAGES, as_data, prompt, style
from AgentReact.report.kinds import Kind
from AgentReact.report.plan.questions import TutorQuestion, keep_for_the_interview
from AgentReact.report.plan.sections import Plan, Section
from AgentReact.report.titles import title_key
from AgentReact.tools.drafts import mended
from AgentReact.tools.mending import Fix
from AgentReact.writers.extractive.drafter import PlainDrafter
from AgentReact.writers.guided.replies import parts_in_reply, plan_and_questions, plan_in_reply
from AgentReact.writers.orders import Action, Order, ProposedPlan
from AgentReact.writers.revising import Revision, RevisionKind
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress

TOKENS_PER_WORD = 2
Fixes = dict[str, list[Fix]]  # by title
USUAL_CALLS = 3  # to write a whole report
CLOSING_CALLS = 2  # the judge's and the examiner's
MOST_FAILURES = 2  # in a row: after them, no more of the day's calls are spent


def _calls_to_write(sections: Plan) -> int:
    return 1 + _calls_to_write(sections[len(next_sections(sections)) :]) if sections else 0


def _words_to_write(revisions: list[Revision], is_by_hand: bool) -> int:
    """Count the words of a reply. By hand, parts that may stay are not counted: a cut reply is simply continued."""
    return sum(len(revision.text.split()) for revision in revisions if not (is_by_hand and revision.may_stay))


def _interview_task(snapshot: Snapshot) -> str:
    """Ask for the interview's questions in the plan's own call."""
    interview = prompt("interview/alone", aim=questions_task(snapshot))
    return "\n" + prompt("paste/plan_and_interview", interview=interview)


class ModelDrafter:
    """Plans and writes with a model, and falls back on the plain draft. See `Drafter` for each method's job."""

    most_returns = 1
    takes_any_instruction = True
    abilities = "Je n'ai rien changé. Nommez une partie et dites ce qu'il faut y faire, ou écrivez {phrases}."

    def __init__(self, model: ChatClient, workspace: Workspace, progress: Progress) -> None:
        self._model, self._workspace, self._progress = model, workspace, progress
        self.is_by_hand = model.is_by_hand
        self._fallback = PlainDrafter()
        self._failures = 0

    @property
    def name(self) -> str:
        return self._model.name

    def _sources(self, snapshot: Snapshot) -> str:
        """Return all the sources and the report, or nothing if excerpts must serve."""
        return sources_and_report(snapshot, self._model.window.whole_room)

    def _ask(self, name: str, text: str, snapshot: Snapshot, job: Job, drafts: str = "") -> tuple[str, bool]:
        """Send the text under the prompt of that name. Return the reply, and whether it is whole.

        `drafts` are the parts that the model has just written, and that the report does not hold yet.
        """
        sources, rules = self._sources(snapshot), style(snapshot.language)
        if sources:
            rules += f"\n\nFigures. {skill_text(FIGURE_SKILL)}"
        if sources and drafts:
            sources += f"\n\n{prompt('material/drafts', drafts=as_data(drafts))}"
        task = prompt(
            f"guided/{name}", language=LANGUAGES[snapshot.language], style=rules, skill=skill_text(PLAN_SKILL)
        )
        try:
            reply = self._model.complete(question(task, text, sources), attempts=2, job=job)
        except ContextOverflow as overflow:
            if overflow.has_shrunk:
                raise  # The step is taken again, with pieces that fit.
            return "", False
        except UnusableReply:
            return "", False
        return mended(reply.text, snapshot.corpus), not is_cut(reply)

    def understand(self, message: str, snapshot: Snapshot) -> Order:
        if self.is_by_hand and not snapshot.report.parts and not message.endswith("?"):
            return Order(action=Action.WRITE)  # There is nothing else to do yet, and the plan's call has the message.
        parts = "\n".join(part.label for part in snapshot.report.parts)
        unwritten = " ; ".join(section.title for section in snapshot.remaining)
        state = prompt("guided/state", parts=parts or "aucune", unwritten=unwritten or "rien", message=message)
        more = prompt("paste/whole_part", style=style(snapshot.language)) if self.is_by_hand else ""
        order = self._model.ask_for(Order, "guided/order", state, lambda: self._sources(snapshot), more=more)
        return order or Order(action=Action.UNKNOWN)

    def plan(self, snapshot: Snapshot, wishes: str, is_another: bool) -> ProposedPlan:
        request = [*intentions(snapshot), prompt("guided/wishes", wishes=wishes)]
        if not self._sources(snapshot):
            overview = Summaries(self._workspace, snapshot.notes).overview(self._model.window.text_room)
            request.insert(0, as_data(overview))
        if self.is_by_hand and not snapshot.report.parts:
            request.append(_interview_task(snapshot))
        drafts_next = not (snapshot.report.parts or snapshot.notes.stage.student_writes)
        later_calls = USUAL_CALLS + CLOSING_CALLS if drafts_next else 0
        job = Job(lambda reply: bool(plan_in_reply(reply, snapshot)), later_calls=later_calls)
        reply, _ = self._ask("plan", "\n".join(request), snapshot, job)
        if plan := plan_in_reply(reply, snapshot):
            with suppress(ValidationError):
                keep_for_the_interview(parsed_as(list[TutorQuestion], plan_and_questions(reply)[1]), self._workspace)
            return plan
        self._progress.notice("Le modèle n'a pas donné de plan lisible : celui-ci est tiré de vos notes.")
        return self._fallback.plan(snapshot, wishes, is_another)

    def _next_batch(self, sections: Plan, snapshot: Snapshot) -> dict[Section, str]:
        """Return the first sections that one call can write, each with its brief or its dossier."""
        if self._sources(snapshot):
            return {section: brief(section, snapshot) for section in next_sections(sections)}
        window = self._model.window
        batch: dict[Section, str] = {}
        for section in sections:
            evidence = dossier(section, snapshot, window.text_room // 2 if batch else window.text_room)
            words = section.words + sum(earlier.words for earlier in batch)
            tokens = sum(map(len, [*batch.values(), evidence])) // CHARACTERS_PER_TOKEN + words * TOKENS_PER_WORD
            # A section that draws on other parts waits until they are accepted.
            spec = snapshot.specs[section.kind]
            kinds = {earlier.kind for earlier in batch}
            must_wait = kinds & set(spec.recalls) or (Kind.MISSION in kinds and spec.place == "after")
            if batch and (must_wait or words > MOST_WORDS_A_CALL or not window.fits(tokens)):
                break
            batch[section] = f"Environ {section.words or USUAL_WORDS} mots. {evidence}"
        return batch

    def _write_parts(
        self, briefs: dict[str, str], snapshot: Snapshot, wishes: str = "", earlier: str = "", later_calls: int = 0
    ) -> dict[str, str]:
        """Have the model write a part from each brief, by title. A part that does not come back whole is left out."""
        request = [
            f"Fiche du stage, qui ne se cite pas : {fact_sheet(snapshot) or 'vide'}",
            f"Plan : {' ; '.join(section.title for section in snapshot.plan)}",
            *intentions(snapshot),
        ]
        if wishes:
            request.append(prompt("guided/wishes", wishes=wishes))
        request += [f"## {title}\n{text}" for title, text in briefs.items()]
        job = Job(lambda reply: bool(parts_in_reply(reply, briefs)), later_calls=later_calls)
        reply, is_whole = self._ask("write", "\n\n".join(request), snapshot, job, earlier)
        return parts_in_reply(reply, briefs, is_whole)

    def _write_next(self, sections: Plan, snapshot: Snapshot, wishes: str, written: dict[str, str]) -> dict[str, str]:
        """Write the first sections in one call or, if the model gives none of them, the first in plain draft."""
        if self._failures < MOST_FAILURES:
            batch = self._next_batch(sections, snapshot)
            self._progress.notice(f"Rédaction de : {' ; '.join(section.title for section in batch)}…", "dim")
            briefs = {section.title: text for section, text in batch.items()}
            earlier = "\n\n".join(f"## {title}\n\n{text}" for title, text in written.items())
            later_calls = _calls_to_write(sections[len(batch) :]) + CLOSING_CALLS
            if drafts := self._write_parts(briefs, snapshot, wishes, earlier, later_calls):
                self._failures = 0
                return drafts
            self._failures += 1
        self._progress.notice(
            f"Le modèle n'a pas rendu « {sections[0].title} » : vos propres phrases en tiennent lieu."
        )
        return self._fallback.write(sections, snapshot, wishes)

    def write(self, sections: Plan, snapshot: Snapshot, wishes: str) -> dict[str, str]:
        """Write the next sections. By hand, write them all first, so that one new chat can check them at once."""
        drafts = self._write_next(sections, snapshot, wishes, {})
        while self.is_by_hand and (left := [section for section in sections if section.title not in drafts]):
            drafts |= self._write_next(left, snapshot, wishes, drafts)
        return {section.title: drafts[section.title] for section in sections if section.title in drafts}

    def _revise_batch(self, revisions: list[Revision], snapshot: Snapshot) -> dict[str, str]:
        parts = {part.number: part for part in snapshot.report.parts}
        room = self._model.window.text_room // len(revisions)
        briefs, names = {}, {}  # The model sees a part's title, where a revision may name it by its number.
        for revision in revisions:
            part = parts.get(revision.title)
            title = part.title if part else revision.title
            top_title = part.top.title if part else revision.title
            section = Section(title=f"({top_title})", kind=Kind.MISSION, weeks=revision.weeks, words=USUAL_WORDS)
            if not revision.weeks:
                key = title_key(top_title)
                section = next((planned for planned in snapshot.plan if title_key(planned.title) == key), section)
            job = "guided/new_part" if revision.is_new else "guided/revision"
            asked = prompt(job, instruction=revision.instruction, text=as_data(revision.text))
            if revision.change is not RevisionKind.SHORTEN and not self._sources(snapshot):
                asked += f"\n{dossier(section, snapshot, max(0, room - len(asked)))}"
            briefs[title] = asked
            names[title] = revision.title
        return {names[title]: text for title, text in self._write_parts(briefs, snapshot).items()}

    def revise(self, revisions: list[Revision], snapshot: Snapshot) -> dict[str, str]:
        room = min(MOST_WORDS_A_CALL, self._model.window.tokens // (4 * TOKENS_PER_WORD))
        batches = in_batches(revisions, lambda batch: _words_to_write(batch, self.is_by_hand) <= room)
        drafts = {title: text for batch in batches for title, text in self._revise_batch(batch, snapshot).items()}
        if missing := [
            revision.title for revision in revisions if revision.title not in drafts and not revision.may_stay
        ]:
            self._progress.notice(f"Parties que le modèle a laissées telles quelles : {' ; '.join(missing)}.")
        return drafts

    def mend(self, faults: dict[str, str], snapshot: Snapshot) -> dict[str, list[Fix]]:
        request = "\n\n".join(f"## {title}\n{as_data(findings)}" for title, findings in faults.items())
        try:
            return parsed_as(Fixes, self._ask("mend", request, snapshot, Job(partial(has_shape, Fixes)))[0])
        except ValidationError:
            self._progress.notice("Le modèle n'a pas corrigé les phrases relevées : elles vous sont montrées.")
            return {}

    def caveat(self, snapshot: Snapshot) -> str:
        return "Relisez-les : la vérification ne voit pas tout. Pour en changer une, nommez-la et dites quoi faire."
