"""The parts that are records and not prose: the cover, the Gantt chart, the tools, and how the report was made."""

import math
from collections import Counter

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.toolset import tools_of
from AgentReact.publish.blocks import sized_table
from AgentReact.publish.document import Block, Caption, Cover, Item, Picture, Prose, Run, Runs, Table
from AgentReact.publish.pictures import load_picture
from AgentReact.publish.typography import WORDS, typeset
from AgentReact.report.citations import gap, without_citations
from AgentReact.report.claims import claims
from AgentReact.report.dates import period
from AgentReact.report.kinds import Kind
from AgentReact.report.layout import Layout
from AgentReact.report.outline import Outline, Part
from AgentReact.report.store import EXTRACTIVE, ReportStore
from AgentReact.report.titles import title_key
from RAG.language.text import fold, number_ranges
from RAG.sources.images import BadImage
from RAG.workspace.paths import Workspace

MOST_COLUMNS, MOST_WIDE_COLUMNS = 30, 20  # of the Gantt chart; wide ones hold week numbers of three digits
MOST_TOOLS, MOST_LOGOS = 16, 3
OPTIONAL_FACT = "formation"
MISSION_COLUMN = 150  # points


class ComputedParts:
    """Builds the parts that come from `stage.toml`, the notes and the history, and not from the report's text."""

    def __init__(self, workspace: Workspace, snapshot: Snapshot, outline: Outline, layout: Layout) -> None:
        self._workspace, self._snapshot, self._outline, self._layout = workspace, snapshot, outline, layout
        self._words = WORDS[snapshot.language]
        self.warnings: list[str] = []

    def _runs(self, text: str, bold: bool = False) -> Runs:
        return [Run(typeset(" ".join(text.split()), self._snapshot.language), bold)]

    @property
    def facts(self) -> dict[str, str]:
        """Return the cover's facts, with confidential terms masked."""
        stage, words = self._snapshot.notes.stage, self._words
        facts = {"titre": self._outline.title} if self._outline.title not in ("", words["kind"]) else {}
        facts |= {name: self._snapshot.notes.mask.confidential(fact) for name, fact in stage.facts.items()}
        if days := period(facts, self._snapshot.language):
            facts["dates"] = words["dates"].format(start=days[0], end=days[1]) if len(days) == 2 else days[0]
        return facts

    def _logos(self) -> list[Picture]:
        logos = []
        facts = self._snapshot.notes.stage.stage  # the `[stage]` table of `stage.toml`
        for name in facts.logos[:MOST_LOGOS]:
            try:
                logos.append(load_picture(self._workspace, name, widest=135, tallest=65))
            except BadImage as reason:
                self.warnings.append(f"Logo {name} : {reason}.")
        return logos

    def cover(self, is_review_copy: bool) -> Cover:
        """Build the cover, for when no template gives one. A fact that `stage.toml` lacks becomes a gap."""
        stage, words, facts = self._snapshot.notes.stage, self._words, self.facts

        def value(name: str) -> Runs:
            missing = Run(gap(words["facts"][name].lower(), self._snapshot.language), gap=True)
            return self._runs(facts[name]) if name in facts else [missing]

        if unknown := [name for name in words["facts"] if name not in facts and name != OPTIONAL_FACT]:
            self.warnings.append(
                "Couverture à compléter dans stage.toml, sous [stage] : "
                f"{', '.join(unknown).replace('dates', 'debut, fin')}."
            )
        labels = list(words["facts"].items())[2:]  # The title and the name have their own places.
        rows = [(label, value(name)) for name, label in labels if name in facts or name != OPTIONAL_FACT]
        notice = self._snapshot.notes.mask.confidential(stage.confidentialite.mention)
        if not stage.confidentialite.has("mention") and stage.confidentialite.termes:
            notice = words["confidential"]
        kind = f"{words['kind']} – {words['review']}" if is_review_copy else words["kind"]
        return Cover(kind, value("titre"), value("etudiant"), rows, self._logos(), self._runs(notice)[0].text)

    def _cited_weeks(self, part: Part) -> set[int]:
        """Return the weeks that a part cites. A subsection keeps those cited over half as often as its main week."""
        counts: Counter[int] = Counter()
        for claim in claims(self._outline, part.top):
            if part.start < claim.line <= part.end:
                sources = self._snapshot.corpus.cited(claim.keys)
                counts.update(source.week for source in sources if source.week is not None)
        return {week for week, count in counts.items() if not part.parent or 2 * count > max(counts.values())}

    def _mission_weeks(self) -> dict[str, set[int]]:
        """Map each mission's title to its weeks: the plan's, or else the weeks that it cites."""
        planned = {title_key(section.title): set(section.weeks) for section in self._snapshot.plan}
        imposed = set(map(title_key, self._snapshot.notes.stage.rapport.plan_impose))
        missions: dict[str, set[int]] = {}
        for top in (part for part in self._outline.top_parts if part.kind == Kind.MISSION):
            # A title that the school imposes names no work, so its subsections are the missions.
            below = [part for part in self._outline.parts if part.parent is top and title_key(top.title) in imposed]
            for part in below or [top]:
                planned_weeks = planned.get(title_key(part.title)) if part is top else None
                weeks = planned_weeks or self._cited_weeks(part)
                missions[without_citations(part.title)] = self._snapshot.corpus.weeks.keys() & weeks
        return {title: weeks for title, weeks in missions.items() if weeks}

    def _gantt(self) -> Table | None:
        """Build the Gantt chart: a row for each mission, and a column for each week or group of weeks."""
        if not (missions := self._mission_weeks()):
            return None
        first, last = min(self._snapshot.notes.journal.weeks), max(self._snapshot.notes.journal.weeks)
        step = math.ceil((last - first + 1) / (MOST_COLUMNS if last < 100 else MOST_WIDE_COLUMNS))
        starts = range(first, last + 1, step)
        header = [self._runs(self._words["mission"]), *(self._runs(str(start)) for start in starts)]
        rows = [[self._runs(title), *([] for _ in starts)] for title in missions]
        bars = [
            [False, *(not weeks.isdisjoint(range(start, start + step)) for start in starts)]
            for weeks in missions.values()
        ]
        widths = [MISSION_COLUMN, *[(self._layout.width - MISSION_COLUMN) / len(starts)] * len(starts)]
        caption = Caption(self._words["figure"], self._words["gantt"])
        return Table([header, *rows], widths, caption, [[False] * len(header), *bars], small=True)

    def _tools(self) -> Table | None:
        """Build the table of the internship's software and equipment. Of too many, keep those named most."""
        words = self._words
        text = " ".join(claim.text for claim in claims(self._outline))
        tools = tools_of(self._workspace, self._snapshot)
        kept = sorted(tools, key=lambda tool: (-tool.count_in(text), -len(tool.weeks)))[:MOST_TOOLS]
        bodies = {
            part.number: " ".join(claim.text for claim in claims(self._outline, part))
            for part in self._outline.top_parts
            if part.number
        }
        rows = [words["tool_columns"]]
        # Those that were dropped, or only looked at, come last.
        for tool in sorted(kept, key=lambda tool: (tool.use != "used", min(tool.weeks), fold(tool.name))):
            main_part = max(bodies, key=lambda number: tool.count_in(bodies[number]), default="")
            part = main_part if tool.count_in(bodies.get(main_part, "")) else "–"
            rows.append([tool.name, words[tool.use], number_ranges(tool.weeks), part])
        if all(tool.name.islower() for tool in kept):  # Common nouns alone would teach the reader nothing.
            return None
        caption = Caption(words["table"], self._runs(words["tools"])[0].text)
        return sized_table([list(map(self._runs, row)) for row in rows], caption, self._layout)

    def schedule(self, has_gantt: bool, has_tools: bool) -> list[Block]:
        """Return the Gantt chart and the table of tools, each after a sentence that refers to it."""
        blocks: list[Block] = []
        for name, table in (("gantt", has_gantt and self._gantt()), ("tools", has_tools and self._tools())):
            if table:
                before, after = (typeset(text, self._snapshot.language) for text in self._words[f"{name}_lead"])
                # A run with an anchor is followed by the number of that figure or table.
                blocks += [Prose([Run(before, anchor=table.caption.anchor), Run(after)], leads_in=True), table]
        return blocks

    def statement(self) -> list[Block]:
        """Say who wrote the report and which parts the student approved, as the history has it at this export."""
        words, mask = self._words, self._snapshot.notes.mask
        origins = {mask.confidential(title): origin for title, origin in ReportStore(self._workspace).origins().items()}
        writers = {origin.writer for origin in origins.values()}
        sentences = []
        if models := sorted(writers - {EXTRACTIVE}):
            sentences.append(words["made_with_model"].format(names=", ".join(models)))
        if EXTRACTIVE in writers:  # the plain draft
            sentences.append(words["made_extractively"])
        blocks: list[Block] = [Prose(self._runs(" ".join(sentences) or words["made_unrecorded"]))]
        if not origins:
            return blocks
        # `unread` is what was accepted without being shown, as under `--yes`.
        groups: dict[str, list[str]] = {name: [] for name in ("approved", "modified", "unread", "unrecorded")}
        for part in self._outline.top_parts:
            approval = origins[part.title].approval if part.title in origins else "unrecorded"
            groups[approval].append(without_citations(part.title))
        for name, titles in groups.items():
            if titles:
                listed = Run(typeset(f"{words['colon']}{' ; '.join(titles)}.", self._snapshot.language))
                blocks.append(Item([*self._runs(words[name], bold=True), listed], 0, "•"))
        return blocks
