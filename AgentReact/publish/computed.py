"""The parts that are records and not prose: the cover, the Gantt chart, the tools, and how the report was made."""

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

MOST_COLUMNS = 30
MOST_TOOLS = 16
MISSION_COLUMN = 150


class ComputedParts:
    def __init__(self, workspace: Workspace, snapshot: Snapshot, outline: Outline, layout: Layout) -> None:
        self._workspace, self._snapshot, self._outline, self._words = (
            workspace,
            snapshot,
            outline,
            WORDS[snapshot.language],
        )
        self._layout = layout
        self.warnings: list[str] = []

    def _runs(self, text: str, bold: bool = False) -> Runs:
        return [Run(typeset(" ".join(text.split()), self._snapshot.language), bold)]

    @property
    def facts(self) -> dict[str, str]:
        stage, words = self._snapshot.notes.stage, self._words
        facts = {"titre": self._outline.title} if self._outline.title not in ("", words["kind"]) else {}
        facts |= {name: self._snapshot.notes.mask.confidential(fact) for name, fact in stage.facts.items()}
        if days := period(facts, self._snapshot.language):
            facts["dates"] = words["dates"].format(start=days[0], end=days[1]) if len(days) == 2 else days[0]
        return facts

    def _logos(self) -> list[Picture]:
        logos = []
        for name in self._snapshot.notes.stage.stage.logos[:3]:
            try:
                logos.append(load_picture(self._workspace, name, 135, 65))
            except BadImage as reason:
                self.warnings.append(f"Logo {name} : {reason}.")
        return logos

    def cover(self, review: bool) -> Cover:
        stage, words, language, facts = self._snapshot.notes.stage, self._words, self._snapshot.language, self.facts

        def value(name: str) -> Runs:
            missing = Run(gap(words["facts"][name].lower(), language), gap=True)
            return self._runs(facts[name]) if name in facts else [missing]

        if unknown := [name for name in words["facts"] if name not in facts and name != "formation"]:
            self.warnings.append(
                "Couverture à compléter dans stage.toml, sous [stage] : "
                f"{', '.join(unknown).replace('dates', 'debut, fin')}."
            )
        labels = list(words["facts"].items())[2:]  # The title and the name have their own places.
        rows = [(label, value(name)) for name, label in labels if name in facts or name != "formation"]
        notice = self._snapshot.notes.mask.confidential(stage.confidentialite.mention)
        if not stage.confidentialite.has("mention") and stage.confidentialite.termes:
            notice = words["confidential"]
        kind = f"{words['kind']} – {words['review']}" if review else words["kind"]
        return Cover(kind, value("titre"), value("etudiant"), rows, self._logos(), self._runs(notice)[0].text)

    def _cited_weeks(self, part: Part) -> set[int]:
        """A week that it only recalls, to compare, is cited far less than its own."""
        told = (one for one in claims(self._outline, part.top) if part.start < one.line <= part.end)
        counts = Counter(
            one.week for claim in told for one in self._snapshot.corpus.cited(claim.keys) if one.week is not None
        )
        return {week for week, count in counts.items() if not part.parent or 2 * count > max(counts.values())}

    def _mission_weeks(self) -> dict[str, set[int]]:
        """Give the plan's weeks, or those that a part cites. A school's titles name no work: subsections do."""
        planned = {title_key(section.title): set(section.weeks) for section in self._snapshot.plan}
        imposed, found = set(map(title_key, self._snapshot.notes.stage.rapport.plan_impose)), dict[str, set[int]]()
        for top in (part for part in self._outline.top_parts if part.kind == Kind.MISSION):
            below = [one for one in self._outline.parts if one.parent is top and title_key(top.title) in imposed]
            for part in below or [top]:
                weeks = (planned.get(title_key(part.title)) if part is top else None) or self._cited_weeks(part)
                found[without_citations(part.title)] = self._snapshot.corpus.weeks.keys() & weeks
        return {title: weeks for title, weeks in found.items() if weeks}

    def _gantt(self) -> Table | None:
        if not (missions := self._mission_weeks()):
            return None
        first, last = min(self._snapshot.notes.journal.weeks), max(self._snapshot.notes.journal.weeks)
        step = -(-(last - first + 1) // (MOST_COLUMNS if last < 100 else 20))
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
        """Those that the report names come first, if there are too many."""
        text, words, found = (
            " ".join(one.text for one in claims(self._outline)),
            self._words,
            tools_of(self._workspace, self._snapshot),
        )
        told = sorted(found, key=lambda one: (-one.count_in(text), -len(one.weeks)))[:MOST_TOOLS]
        bodies = {
            part.number: " ".join(one.text for one in claims(self._outline, part))
            for part in self._outline.top_parts
            if part.number
        }
        rows = [words["tool_columns"]]
        for tool in sorted(told, key=lambda one: (one.use != "used", min(one.weeks), fold(one.name))):
            home = max(bodies, key=lambda number: tool.count_in(bodies[number])) if bodies else ""
            part = home if tool.count_in(bodies.get(home, "")) else "–"
            rows.append([tool.name, words[tool.use], number_ranges(tool.weeks), part])
        has_a_name = not all(one.name.islower() for one in told)
        caption = Caption(words["table"], self._runs(words["tools"])[0].text)
        return sized_table([list(map(self._runs, row)) for row in rows], caption, self._layout) if has_a_name else None

    def schedule(self, has_gantt: bool, has_tools: bool) -> list[Block]:
        """Each comes after a sentence that refers to it."""
        blocks: list[Block] = []
        for name, table in (("gantt", has_gantt and self._gantt()), ("tools", has_tools and self._tools())):
            if table:
                before, after = (typeset(text, self._snapshot.language) for text in self._words[f"{name}_lead"])
                blocks += [Prose([Run(before, anchor=table.caption.anchor), Run(after)], leads_in=True), table]
        return blocks

    def statement(self) -> list[Block]:
        """It is made from the history at each export, so that it stays true."""
        words, mask = self._words, self._snapshot.notes.mask
        origins = {mask.confidential(title): one for title, one in ReportStore(self._workspace).origins().items()}
        writers, told = {origin.writer for origin in origins.values()}, []
        if models := sorted(writers - {EXTRACTIVE}):
            told.append(words["made_with_model"].format(names=", ".join(models)))
        if EXTRACTIVE in writers:
            told.append(words["made_extractively"])
        groups: dict[str, list[str]] = {name: [] for name in ("approved", "modified", "unread", "unrecorded")}
        for part in self._outline.top_parts if origins else []:
            approval = origins[part.title].approval if part.title in origins else "unrecorded"
            groups[approval].append(without_citations(part.title))
        blocks: list[Block] = [Prose(self._runs(" ".join(told) or words["made_unrecorded"]))]
        for name in filter(groups.get, groups):
            titles = Run(typeset(f"{words['colon']}{' ; '.join(groups[name])}.", self._snapshot.language))
            blocks.append(Item([*self._runs(words[name], bold=True), titles], 0, "•"))
        return blocks
