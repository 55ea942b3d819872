"""The drafter that is a capable model on a daily allowance: one call for the plan, then several sections a call."""

import re
from contextlib import suppress

import json_repair
from langchain.messages import HumanMessage, SystemMessage
from pydantic import TypeAdapter, ValidationError

from AgentReact.evidence.dossier import dossier, fact_sheet, intentions
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.summaries import Summaries
from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.messages import is_cut
from AgentReact.models.window import CHARACTERS_PER_TOKEN, in_batches
from AgentReact.prompts.templates import LANGUAGES, as_data, prompt
from AgentReact.report.citations import gap
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline
from AgentReact.report.plan.sections import Plan, Section, parse_plan, problem_in
from AgentReact.report.titles import title_key
from AgentReact.tools.drafts import mended
from AgentReact.tools.mending import Fix
from AgentReact.writers.extractive.drafter import PlainDrafter
from AgentReact.writers.extractive.planning import framed
from AgentReact.writers.guided.attribution import with_citations
from AgentReact.writers.orders import Action, Order
from AgentReact.writers.revising import Revision, RevisionKind
from RAG.workspace.errors import BadInput
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress

MOST_WORDS_A_CALL = 2_400  # Past this, models shorten what they are asked for.
TOKENS_PER_WORD = 2
USUAL_WORDS = 300  # of a section that the plan gives no length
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

    def _ask(self, job: str, text: str, snapshot: Snapshot) -> tuple[str, bool]:
        """Send the text under the job's prompt. Return the reply, and whether it is whole."""
        rules = prompt(f"guided/{job}", language=LANGUAGES[snapshot.language], gap=gap("…", snapshot.language))
        try:
            reply = self._model.complete([SystemMessage(rules), HumanMessage(text)], attempts=2)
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
        return self._model.ask_for(Order, "guided/order", state) or Order(action=Action.UNKNOWN)

    def plan(self, snapshot: Snapshot, wishes: str, is_another: bool) -> tuple[Plan, str]:
        overview = as_data(Summaries(self._workspace, snapshot.notes).overview(self._model.window.text_room))
        request = "\n".join([overview, *intentions(snapshot), prompt("guided/wishes", wishes=wishes)])
        reply, _ = self._ask("plan", request, snapshot)
        lines = [line.strip("| ") for line in reply.split("\n") if "|" in line]
        with suppress(BadInput):
            sections = parse_plan("\n".join(lines))
            if usable := [section for section in sections if section.weeks or not snapshot.corpus.weeks]:
                missions = [section for section in usable if section.kind == Kind.MISSION]
                return framed(missions or usable, snapshot), problem_in(reply)
        self._progress.notice("Le modèle n'a pas donné de plan lisible : celui-ci est tiré de vos notes.")
        return self._fallback.plan(snapshot, wishes, is_another)

    def _next_batch(self, sections: Plan, snapshot: Snapshot) -> dict[Section, str]:
        """Return the first sections that one call can write, each with its dossier."""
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
            batch[section] = evidence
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
        request += [f"## {title}\n{brief}" for title, brief in briefs.items()]
        reply, is_whole = self._ask("write", "\n\n".join(request), snapshot)
        titles = {title_key(title): title for title in briefs}
        outline = Outline(_with_headings(reply, titles))
        parts = outline.top_parts if is_whole else outline.top_parts[:-1]
        bodies = {titles[key]: outline.body(part) for part in parts if (key := title_key(part.title)) in titles}
        drafts = {title: bodies[title] for title in briefs if bodies.get(title, "").strip()}
        for title, draft in drafts.items():
            if snapshot.report.kinds.of(title).cites:
                drafts[title] = with_citations(draft, "\n".join(briefs.values()), snapshot.corpus)
        return drafts

    def write(self, sections: Plan, snapshot: Snapshot, wishes: str) -> dict[str, str]:
        if self._failures < MOST_FAILURES:
            batch = self._next_batch(sections, snapshot)
            self._progress.notice(f"Rédaction de : {' ; '.join(section.title for section in batch)}…", "dim")
            briefs = {
                section.title: f"Environ {section.words or USUAL_WORDS} mots. {evidence}"
                for section, evidence in batch.items()
            }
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
            brief = prompt(job, instruction=revision.instruction, text=as_data(revision.text))
            if revision.change is not RevisionKind.SHORTEN:
                brief += f"\n{dossier(section, snapshot, max(0, room - len(brief)))}"
            briefs[title] = brief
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
