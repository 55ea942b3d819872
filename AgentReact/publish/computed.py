"""The parts that are records and not prose: the cover, the Gantt chart, the tools, and how the report was made."""

import math
from collections import Counter

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.toolset import tools_of
from AgentReact.publish.blocks import sized_table
from AgentReact.publish.document import Block, Caption, Cover, Heading, Item, Picture, Prose, Run, Runs, Table
from AgentReact.publish.pictures import picture_file, picture_within
from AgentReact.publish.statement import statement_of_use
from AgentReact.publish.typography import WORDS, typeset
from AgentReact.report.citations import gap, without_citations
from AgentReact.report.claims import claims
from AgentReact.report.dates import academic_year, period
from AgentReact.report.kinds import Kind, guess_kind
from AgentReact.report.layout import Layout
from AgentReact.report.outline import Outline, Part
from AgentReact.report.titles import title_key
from RAG.language.text import fold, number_ranges
from RAG.sources.images import BadImage
from RAG.workspace.paths import Workspace

MOST_COLUMNS, MOST_WIDE_COLUMNS = 30, 20  # of the Gantt chart; wide ones hold week numbers of three digits
MOST_WHOLE_ROWS = 20
LEAST_TOOLS, MOST_TOOLS, MOST_LOGOS = 3, 16, 3
OPTIONAL_FACT = "formation"
MISSION_COLUMN = 190  # points


def logos_of(workspace: Workspace, names: list[str], warnings: list[str]) -> list[Picture]:
    """Load the logos at the size that they have on a cover, and add a warning for each that cannot be read."""
    logos = []
    for name in names[:MOST_LOGOS]:
        try:
            logos.append(picture_within(picture_file(workspace, name), widest=125, tallest=65))
        except BadImage as reason:
            warnings.append(f"Logo {name} : {reason}.")
    return logos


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
        if year := academic_year(facts):
            facts["annee"] = year
        return facts

    def cover(self, is_review_copy: bool) -> Cover:
        """Build the cover, for when no template gives one. A fact that `stage.toml` lacks becomes a gap."""
        stage, words, facts = self._snapshot.notes.stage, self._words, self.facts

        def value(name: str) -> Runs:
            missing = Run(gap(words["facts"][name].lower(), self._snapshot.language), gap=True)
            return self._runs(facts[name]) if name in facts else [missing]

        if unknown := [name for name in words["facts"] if name not in facts and name != OPTIONAL_FACT]:
            self.warnings.append(
                "Couverture à compléter (/couverture) : "
                f"{', '.join(WORDS['fr']['facts'][name].lower() for name in unknown)}."
            )
        school = [value(name) for name in ("ecole", OPTIONAL_FACT) if name in facts or name != OPTIONAL_FACT]
        rows = [
            (words["facts"][name], value(name)) for name in ("entreprise", "tuteur_entreprise", "tuteur_ecole", "dates")
        ]
        year = self._runs(words["year"].format(facts["annee"]))[0].text if "annee" in facts else ""
        logos = logos_of(self._workspace, stage.stage.logos, self.warnings)
        notice = self._snapshot.notes.mask.confidential(stage.confidentialite.mention)
        if not stage.confidentialite.has("mention") and stage.confidentialite.termes:
            notice = words["confidential"]
        kind = f"{words['kind']} – {words['review']}" if is_review_copy else words["kind"]
        return Cover(kind, school, value("titre"), value("etudiant"), year, rows, logos, self._runs(notice)[0].text)

    def _cited_weeks(self, part: Part) -> set[int]:
        """Return the weeks that a part cites. A subsection keeps those cited over half as often as its main week."""
        counts: Counter[int] = Counter()
        for claim in claims(self._outline, part.top):
            if part.start < claim.line <= part.end:
                sources = self._snapshot.corpus.cited(claim.keys)
                counts.update(source.week for source in sources if source.week is not None)
        return {week for week, count in counts.items() if not part.parent or 2 * count > max(counts.values())}

    def _weeks_of_work(self) -> dict[str, set[int]]:
        """Map each piece of work to its weeks, in the order of their start.

        It is a mission's subsection, with the weeks that it cites, or a mission that has none, with the plan's weeks.
        """
        planned = {title_key(section.title): set(section.weeks) for section in self._snapshot.plan}
        work: dict[str, set[int]] = {}
        for top in (part for part in self._outline.top_parts if part.kind == Kind.MISSION):
            below = {part: self._cited_weeks(part) for part in self._outline.parts if part.parent is top}
            # A subsection such as « Bilan » or « Difficultés » names no work.
            pieces = {part: weeks for part, weeks in below.items() if weeks and guess_kind(part.title) == Kind.MISSION}
            for part, weeks in (pieces or {top: planned.get(title_key(top.title)) or self._cited_weeks(top)}).items():
                if noted := self._snapshot.corpus.weeks.keys() & weeks:
                    work.setdefault(without_citations(part.title), set()).update(noted)
        return dict(sorted(work.items(), key=lambda piece: min(piece[1])))

    def _gantt(self) -> Table | None:
        """Build the Gantt chart: a row for each piece of work, and a column for each week or group of weeks."""
        if len(missions := self._weeks_of_work()) < 2:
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
        return Table(
            [header, *rows],
            widths,
            caption,
            [[False] * len(header), *bars],
            small=True,
            stays_whole=len(rows) <= MOST_WHOLE_ROWS,
        )

    def _tools(self) -> Table | None:
        """Build the table of the tools that the report names, unless they are few or it has such a table already."""
        words = self._words
        text = " ".join(claim.text for claim in claims(self._outline))
        named = [tool for tool in tools_of(self._workspace, self._snapshot) if tool.count_in(text)]
        kept = sorted(named, key=lambda tool: (-tool.count_in(text), -len(tool.weeks)))[:MOST_TOOLS]
        lines = self._outline.shown_lines
        tables = (figure.node.map or (0, 0) for figure in self._outline.figures() if figure.kind == "table")
        listed = (sum(bool(tool.count_in(" ".join(lines[start:end]))) for tool in kept) for start, end in tables)
        # Common nouns alone would teach the reader nothing.
        if sum(not tool.name.islower() for tool in kept) < LEAST_TOOLS or 2 * max(listed, default=0) > len(kept):
            return None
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
        caption = Caption(words["table"], self._runs(words["tools"])[0].text)
        return sized_table([list(map(self._runs, row)) for row in rows], caption, self._layout)

    def schedule(self, has_gantt: bool, has_tools: bool) -> list[Block]:
        """Return the Gantt chart and the table of tools, each after a sentence, under a title that fits them."""
        wanted = {"gantt": has_gantt and self._gantt(), "tools": has_tools and self._tools()}
        tables = {name: table for name, table in wanted.items() if table}
        blocks: list[Block] = [Heading(self._words["schedule"]["_".join(tables)], 1)] if tables else []
        for name, table in tables.items():
            before, after = (typeset(text, self._snapshot.language) for text in self._words[f"{name}_lead"])
            # A run with an anchor is followed by the number of that figure or table.
            blocks += [Prose([Run(before, anchor=table.caption.anchor), Run(after)], leads_in=True), table]
        return blocks

    def statement(self) -> list[Block]:
        """Say what a model did, and which parts are whose, as the history has it at this export."""
        sentences, groups = statement_of_use(
            self._workspace, self._outline, self._snapshot.notes.mask, self._words["statement"]
        )
        blocks: list[Block] = [Prose(self._runs(sentences))]
        for label, titles in groups.items():
            listed = Run(typeset(f"{self._words['colon']}{' ; '.join(titles)}.", self._snapshot.language))
            blocks.append(Item([*self._runs(label, bold=True), listed], 0, "•"))
        return blocks
