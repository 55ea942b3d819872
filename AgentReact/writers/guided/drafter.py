"""The drafter that is a capable model on a daily allowance: one call for the plan, then several sections a call."""

import re

import json_repair
from pydantic import TypeAdapter, ValidationError

from AgentReact.evidence.assignment import MOST_WORDS_A_CALL, USUAL_WORDS, brief, next_sections
from AgentReact.evidence.dossier import dossier
from AgentReact.evidence.material import fact_sheet, intentions, sources_and_report
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.summaries import Summaries
from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.messages import is_cut, question
from AgentReact.models.window import CHARACTERS_PER_TOKEN, in_batches
from AgentReact.prompts.skills import FIGURE_SKILL, skill_text
from AgentReact.prompts.templates import LANGUAGES, as_data, prompt, style
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline
from AgentReact.report.plan.sections import Plan, Section, parse_plan, problem_in
from AgentReact.report.titles import title_key
from AgentReact.tools.drafts import mended
from AgentReact.tools.mending import Fix
from AgentReact.writers.extractive.drafter import PlainDrafter
from AgentReact.writers.extractive.planning import framed
from AgentReact.writers.orders import Action, Order, ProposedPlan
from AgentReact.writers.revising import Revision, RevisionKind
from RAG.workspace.errors import BadInput
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress

TOKENS_PER_WORD = 2
PAGES = re.compile(r"(?im)^\W*pages\W+(\d{1,3})\W*$")
LONGEST_TITLE = 200  # characters
FIXES = TypeAdapter(dict[str, list[Fix]])
MOST_FAILURES = 2  # in a row: after them, no more of the day's calls are spent


def _with_headings(text: str, titles: dict[str, str]) -> str:
    """Make a `##` heading of each line that is one of the `titles`, be it in bold, numbered or a level off."""
    lines = text.split("\n")
    unseen = dict(titles)
    for index, line in enumerate(lines):
        is_in_a_part = len(unseen) < len(titles)
        is_subheading = is_in_a_part and line.startswith("###")
        if not is_subheading and len(line) < LONGEST_TITLE and (key := title_key(line.rstrip(" :*"))) in unseen:
            lines[index] = f"## {unseen.pop(key)}"
        elif re.match(r"##? ", line):
            lines[index] = f"### {line.lstrip('# ')}" if is_in_a_part else ""
    return "\n".join(lines)


def _plan_in(reply: str, snapshot: Snapshot) -> ProposedPlan | None:
    """Read the model's missions, put the usual sections around them, and keep the lengths that it was asked for."""
    try:
        sections = parse_plan("\n".join(line.strip("| ") for line in reply.split("\n") if "|" in line))
    except BadInput:
        return None
    if not (usable := [section for section in sections if section.weeks or not snapshot.corpus.weeks]):
        return None
    plan = framed([section for section in usable if section.kind == Kind.MISSION] or usable, snapshot)
    asked: dict[Kind, int] = {section.kind: section.words for section in sections if section.kind != Kind.MISSION}
    plan = [section.model_copy(update={"words": asked.get(section.kind, section.words)}) for section in plan]
    pages = PAGES.search(reply)
    return ProposedPlan(plan, problem_in(reply), int(pages[1]) if pages else 0)


class ModelDrafter:
    """Plans and writes with a model, and falls back on the plain draft. See `Drafter` for each method's job."""

    most_returns = 1
    takes_any_instruction = True
    abilities = "Je n'ai rien changé. Nommez une partie et dites ce qu'il faut y faire, ou écrivez {phrases}."

    def __init__(self, model: ChatClient, workspace: Workspace, progress: Progress) -> None:
        self._model, self._workspace, self._progress = model, workspace, progress
        self._fallback = PlainDrafter()
        self._failures = 0

    @property
    def name(self) -> str:
        return self._model.name

    def _sources(self, snapshot: Snapshot) -> str:
        """Return all the sources and the report, or nothing if excerpts must serve."""
        return sources_and_report(snapshot, self._model.window.whole_room)

    def _ask(self, job: str, text: str, snapshot: Snapshot) -> tuple[str, bool]:
        """Send the text under the job's prompt. Return the reply, and whether it is whole."""
        sources, rules = self._sources(snapshot), style(snapshot.language)
        if sources:
            rules += f"\n\nFigures. {skill_text(FIGURE_SKILL)}"
        task = prompt(f"guided/{job}", language=LANGUAGES[snapshot.language], style=rules)
        try:
            reply = self._model.complete(question(task, text, sources), attempts=2)
        except ContextOverflow as overflow:
            if overflow.has_shrunk:
                raise  # The step is taken again, with pieces that fit.
            return "", False
        except UnusableReply:
            return "", False
        return mended(reply.text, snapshot.corpus), not is_cut(reply)

    def understand(self, message: str, snapshot: Snapshot) -> Order:
        parts = "\n".join(part.label for part in snapshot.report.parts)
        unwritten = " ; ".join(section.title for section in snapshot.remaining)
        state = prompt("guided/state", parts=parts or "aucune", unwritten=unwritten or "rien", message=message)
        order = self._model.ask_for(Order, "guided/order", state, lambda: self._sources(snapshot))
        return order or Order(action=Action.UNKNOWN)

    def plan(self, snapshot: Snapshot, wishes: str, is_another: bool) -> ProposedPlan:
        request = [*intentions(snapshot), prompt("guided/wishes", wishes=wishes)]
        if not self._sources(snapshot):
            overview = Summaries(self._workspace, snapshot.notes).overview(self._model.window.text_room)
            request.insert(0, as_data(overview))
        reply, _ = self._ask("plan", "\n".join(request), snapshot)
        if plan := _plan_in(reply, snapshot):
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

    def _write_parts(self, briefs: dict[str, str], snapshot: Snapshot, wishes: str = "") -> dict[str, str]:
        """Have the model write a part from each brief, by title. A part that does not come back whole is left out."""
        request = [
            f"Fiche du stage, qui ne se cite pas : {fact_sheet(snapshot) or 'vide'}",
            f"Plan : {' ; '.join(section.title for section in snapshot.plan)}",
            *intentions(snapshot),
        ]
        if wishes:
            request.append(prompt("guided/wishes", wishes=wishes))
        request += [f"## {title}\n{text}" for title, text in briefs.items()]
        reply, is_whole = self._ask("write", "\n\n".join(request), snapshot)
        titles = {title_key(title): title for title in briefs}
        outline = Outline(_with_headings(reply, titles))
        parts = outline.top_parts if is_whole else outline.top_parts[:-1]
        bodies = {titles[key]: outline.body(part) for part in parts if (key := title_key(part.title)) in titles}
        return {title: bodies[title] for title in briefs if bodies.get(title, "").strip()}

    def write(self, sections: Plan, snapshot: Snapshot, wishes: str) -> dict[str, str]:
        if self._failures < MOST_FAILURES:
            batch = self._next_batch(sections, snapshot)
            self._progress.notice(f"Rédaction de : {' ; '.join(section.title for section in batch)}…", "dim")
            briefs = {section.title: text for section, text in batch.items()}
            if drafts := self._write_parts(briefs, snapshot, wishes):
                self._failures = 0
                return drafts
            self._failures += 1
        self._progress.notice(
            f"Le modèle n'a pas rendu « {sections[0].title} » : vos propres phrases en tiennent lieu."
        )
        return self._fallback.write(sections, snapshot, wishes)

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
        batches = in_batches(revisions, lambda batch: sum(len(revision.text.split()) for revision in batch) <= room)
        drafts = {title: text for batch in batches for title, text in self._revise_batch(batch, snapshot).items()}
        if missing := [revision.title for revision in revisions if revision.title not in drafts]:
            self._progress.notice(f"Le modèle n'a pas révisé : {' ; '.join(missing)}.")
        return drafts

    def mend(self, faults: dict[str, str], snapshot: Snapshot) -> dict[str, list[Fix]]:
        request = "\n\n".join(f"## {title}\n{as_data(findings)}" for title, findings in faults.items())
        try:
            return FIXES.validate_python(json_repair.loads(self._ask("mend", request, snapshot)[0]))
        except ValidationError:
            self._progress.notice("Le modèle n'a pas corrigé les phrases relevées : elles vous sont montrées.")
            return {}

    def caveat(self, snapshot: Snapshot) -> str:
        return "Relisez-les : la vérification ne voit pas tout. Pour en changer une, nommez-la et dites quoi faire."
