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
USUAL_WORDS, LONGEST_TITLE = 300, 200
FIXES = TypeAdapter(dict[str, list[Fix]])
MOST_FAILURES = 2  # in a row: after them, no more of the day's calls are spent


def _with_headings(text: str, titles: dict[str, str]) -> str:
    """A line that is only a title that was asked for opens its part, be it in bold, numbered or a level off."""
    lines, left = text.split("\n"), dict(titles)
    for index, line in enumerate(lines):
        is_marked = not line.startswith("###") or len(left) == len(titles)
        if is_marked and len(line) < LONGEST_TITLE and title_key(line.rstrip(" :*")) in left:
            lines[index] = f"## {left.pop(title_key(line.rstrip(' :*')))}"
        elif re.match(r"##? ", line):
            lines[index] = f"### {line.lstrip('# ')}" if len(left) < len(titles) else ""
    return "\n".join(lines)


class ModelDrafter:
    most_returns = 1
    takes_any_instruction = True
    abilities = "Je n'ai rien changé. Nommez une partie et dites ce qu'il faut y faire, ou écrivez {phrases}."

    def __init__(self, model: ChatClient, workspace: Workspace, progress: Progress) -> None:
        self._model, self._workspace, self._progress = model, workspace, progress
        self._by_default, self._failures = PlainDrafter(), 0

    @property
    def name(self) -> str:
        return self._model.name

    def _ask(self, job: str, text: str, snapshot: Snapshot) -> tuple[str, bool]:
        """Return the reply, and whether it is whole."""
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
        reply, _ = self._ask(
            "plan", "\n".join([overview, *intentions(snapshot), prompt("guided/wishes", wishes=wishes)]), snapshot
        )
        lines = [line.strip("| ") for line in reply.split("\n") if "|" in line]
        with suppress(BadInput):
            if missions := [one for one in parse_plan("\n".join(lines)) if one.weeks or not snapshot.corpus.weeks]:
                return framed([one for one in missions if one.kind == Kind.MISSION] or missions, snapshot), problem_in(
                    reply
                )
        self._progress.notice("Le modèle n'a pas donné de plan lisible : celui-ci est tiré de vos notes.")
        return self._by_default.plan(snapshot, wishes, is_another)

    def _batch(self, sections: Plan, snapshot: Snapshot) -> dict[Section, str]:
        """Stop before a section that waits for parts that are not accepted yet."""
        window, batch = self._model.window, dict[Section, str]()
        for section in sections:
            spec, kinds = snapshot.specs[section.kind], {one.kind for one in batch}
            told = dossier(section, snapshot, window.text_room // 2 if batch else window.text_room)
            words = sum(one.words for one in [*batch, section])
            size = sum(map(len, [*batch.values(), told])) // CHARACTERS_PER_TOKEN + words * TOKENS_PER_WORD
            waits = kinds & set(spec.recalls) or (Kind.MISSION in kinds and spec.place == "after")
            if batch and (waits or words > MOST_WORDS_A_CALL or not window.fits(size)):
                break
            batch[section] = told
        return batch

    def _parts(self, asked: dict[str, str], snapshot: Snapshot, wishes: str = "") -> dict[str, str]:
        """`asked` is what to tell the model of each part, by title. One that does not come back whole is left out."""
        opening = [
            f"Fiche du stage, qui ne se cite pas : {fact_sheet(snapshot) or 'vide'}",
            f"Plan : {' ; '.join(one.title for one in snapshot.plan)}",
            *intentions(snapshot),
        ]
        opening += [prompt("guided/wishes", wishes=wishes)] if wishes else []
        text, is_whole = self._ask(
            "write", "\n\n".join([*opening, *(f"## {one}\n{asked[one]}" for one in asked)]), snapshot
        )
        titles = {title_key(title): title for title in asked}
        outline = Outline(_with_headings(text, titles))
        parts = outline.top_parts if is_whole else outline.top_parts[:-1]
        drafts = {titles[key]: outline.body(part) for part in parts if (key := title_key(part.title)) in titles}
        return {
            title: with_citations(drafts[title], "\n".join(asked.values()), snapshot.corpus)
            if snapshot.report.kinds.of(title).cites
            else drafts[title]
            for title in asked
            if drafts.get(title, "").strip()
        }

    def write(self, sections: Plan, snapshot: Snapshot, wishes: str) -> dict[str, str]:
        if self._failures < MOST_FAILURES:
            batch = self._batch(sections, snapshot)
            self._progress.notice(f"Rédaction de : {' ; '.join(section.title for section in batch)}…", "dim")
            asked = {one.title: f"Environ {one.words or USUAL_WORDS} mots. {told}" for one, told in batch.items()}
            if drafts := self._parts(asked, snapshot, wishes):
                self._failures = 0
                return drafts
            self._failures += 1
        self._progress.notice(
            f"Le modèle n'a pas rendu « {sections[0].title} » : vos propres phrases en tiennent lieu."
        )
        return self._by_default.write(sections, snapshot, wishes)

    def _revised(self, revisions: list[Revision], snapshot: Snapshot) -> dict[str, str]:
        parts = {part.number: part for part in snapshot.report.parts}
        room, asked, names = self._model.window.text_room // len(revisions), {}, {}
        for revision in revisions:
            part = parts.get(revision.title)
            title, top = (part.title, part.top.title) if part else (revision.title, revision.title)
            planned = (one for one in snapshot.plan if title_key(one.title) == title_key(top) and not revision.weeks)
            section = next(
                planned, Section(title=f"({top})", kind=Kind.MISSION, weeks=revision.weeks, words=USUAL_WORDS)
            )
            job = "guided/new_part" if revision.is_new else "guided/revision"
            told = prompt(job, instruction=revision.instruction, text=as_data(revision.text))
            needs_notes = revision.change is not RevisionKind.SHORTEN
            asked[title] = f"{told}\n{dossier(section, snapshot, max(0, room - len(told)))}" if needs_notes else told
            names[title] = revision.title
        return {names[title]: text for title, text in self._parts(asked, snapshot).items()}

    def revise(self, revisions: list[Revision], snapshot: Snapshot) -> dict[str, str]:
        room = min(MOST_WORDS_A_CALL, self._model.window.tokens // (4 * TOKENS_PER_WORD))
        batches = in_batches(revisions, lambda batch: sum(len(one.text.split()) for one in batch) <= room)
        drafts = {title: text for batch in batches for title, text in self._revised(batch, snapshot).items()}
        if missing := [revision.title for revision in revisions if revision.title not in drafts]:
            self._progress.notice(f"Le modèle n'a pas révisé : {' ; '.join(missing)}.")
        return drafts

    def mend(self, faults: dict[str, str], snapshot: Snapshot) -> dict[str, list[Fix]]:
        asked = "\n\n".join(f"## {title}\n{as_data(told)}" for title, told in faults.items())
        try:
            return FIXES.validate_python(json_repair.loads(self._ask("mend", asked, snapshot)[0]))
        except ValidationError:
            self._progress.notice("Le modèle n'a pas corrigé les phrases relevées : elles vous sont montrées.")
            return {}

    def caveat(self, snapshot: Snapshot) -> str:
        return "Relisez-les : la vérification ne voit pas tout. Pour en changer une, nommez-la et dites quoi faire."
