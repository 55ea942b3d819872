"""The parts that are records and not prose: the cover, the Gantt chart, the tools, and how the report was made."""

import re
from typing import Any

from AgentReact.evidence.snapshot import Desk
from AgentReact.evidence.summaries import listed_names
from AgentReact.publish.blocks import sized_table
from AgentReact.publish.document import TEXT_WIDTH, Block, Caption, Cover, Item, Prose, Run, Runs, Table
from AgentReact.publish.pictures import load_picture
from AgentReact.publish.typography import typeset
from AgentReact.report.citations import claims, gap, week_of, without_citations
from AgentReact.report.dates import long_date
from AgentReact.report.kinds import Kind, kind_of, title_key
from AgentReact.report.outline import Outline
from AgentReact.report.store import EXTRACTIVE
from RAG.language.negation import is_negative, rejected_terms
from RAG.language.terms import terms
from RAG.language.text import fold, number_ranges

MOST_COLUMNS = 30
MOST_TOOLS = 24
MISSION_COLUMN = 125


class Computed:
    def __init__(self, desk: Desk, outline: Outline, words: dict[str, Any]) -> None:
        self._desk, self._outline, self._words = desk, outline, words
        self._has_notes = bool(desk.notes.unmasked.entries)
        self.warnings: list[str] = []

    def _runs(self, text: str, bold: bool = False) -> Runs:
        return [Run(typeset(" ".join(text.split()), self._desk.language), bold)]

    def cover(self, review: bool) -> Cover:
        stage, words, language = self._desk.notes.stage, self._words, self._desk.language
        facts = {"titre": self._outline.title} if self._outline.title not in ("", words["kind"]) else {}
        facts |= stage.facts
        days = [long_date(facts[name], language) for name in ("debut", "fin") if name in facts]
        if days:
            facts["dates"] = words["dates"].format(start=days[0], end=days[1]) if len(days) == 2 else days[0]

        def value(name: str) -> Runs:
            return (
                self._runs(facts[name])
                if name in facts
                else [Run(gap(words["facts"][name].lower(), language), gap=True)]
            )

        if unknown := [name for name in words["facts"] if name not in facts and name != "formation"]:
            self.warnings.append(
                "Couverture à compléter dans stage.toml, sous [stage] : "
                f"{', '.join(unknown).replace('dates', 'debut, fin')}."
            )
        logos = {name: load_picture(self._desk.workspace, name, 135, 65) for name in stage.get("stage", "logos")[:3]}
        self.warnings += [
            f"Logo introuvable, illisible ou hors du dossier de travail : {name}" for name in logos if not logos[name]
        ]
        rows = [
            (label, value(name))
            for name, label in list(words["facts"].items())[2:]
            if name in facts or name != "formation"
        ]
        notice = stage.get("confidentialite", "mention")
        if not stage.has("confidentialite", "mention") and stage.get("confidentialite", "termes"):
            notice = words["confidential"]
        kind = f"{words['kind']} – {words['review']}" if review else words["kind"]
        return Cover(
            kind,
            value("titre"),
            value("etudiant"),
            rows,
            list(filter(None, logos.values())),
            self._runs(notice)[0].text,
        )

    def _mission_weeks(self) -> dict[str, set[int]]:
        """The plan's weeks or, for a part that it does not have, those that the part cites."""
        planned = {title_key(section.title): section.weeks for section in self._desk.plan}
        found = {}
        for part in (part for part in self._outline.top_parts if kind_of(part.title) == Kind.MISSION):
            cited = (week_of(key) for claim in claims(self._outline.body(part)) for key in claim.keys)
            weeks = set(planned.get(title_key(part.title)) or (week for week in cited if week is not None))
            found[without_citations(part.title)] = weeks & self._desk.notes.journal.weeks.keys()
        return {title: weeks for title, weeks in found.items() if weeks}

    def gantt(self) -> list[Block]:
        if not self._has_notes or not (missions := self._mission_weeks()):
            return []
        first, last = min(self._desk.notes.journal.weeks), max(self._desk.notes.journal.weeks)
        step = -(-(last - first + 1) // (MOST_COLUMNS if last < 100 else 20))
        starts = range(first, last + 1, step)
        header = [self._runs(self._words["mission"]), *(self._runs(str(start)) for start in starts)]
        rows = [[self._runs(title), *([] for _ in starts)] for title in missions]
        bars = [
            [False, *(not weeks.isdisjoint(range(start, start + step)) for start in starts)]
            for weeks in missions.values()
        ]
        widths = [MISSION_COLUMN, *[(TEXT_WIDTH - MISSION_COLUMN) / len(starts)] * len(starts)]
        caption = Caption(self._words["figure"], self._words["gantt"])
        return [Table([header, *rows], widths, caption, [[False] * len(header), *bars], small=True)]

    def _was_used(self, name: str) -> bool:
        """Not a tool that the notes only name in order to turn it down."""
        mentions = [statement.text for statement in self._desk.checker.sources.statements if name in statement.text]
        if len(mentions) == 1:
            return not is_negative(mentions[0]) and not re.search(r"\b(?:hesite|aurait)\b", fold(mentions[0]))
        refusals = sum(bool(terms(name) & rejected_terms(text)) for text in mentions)
        return 2 * refusals < len(mentions)

    def tools(self) -> list[Block]:
        if not self._has_notes:
            return []
        used = {
            name: weeks
            for name, weeks in listed_names(self._desk.notes)["tools"].items()
            if len(name) > 2 and self._was_used(name)
        }
        missions = {part.label: self._outline.body(part) for part in self._outline.top_parts if part.number}
        for name in [name for name in used if re.sub(r" [\d.]+$", "", name) in used.keys() - {name}]:  # `MySQL 8`
            used[name.rpartition(" ")[0]] |= used.pop(name)
        text = self._outline.text
        told = sorted(used, key=lambda name: (name not in text, -len(used[name]), -text.count(name)))[:MOST_TOOLS]
        rows = [[self._runs(label) for label in self._words["tool_columns"]]]
        for name in sorted(told, key=lambda name: (min(used[name]), fold(name))):
            part = max(
                (label for label in missions if name in missions[label]),
                key=lambda label: missions[label].count(name),
                default="– ",
            )
            rows.append(
                [
                    self._runs(name),
                    self._runs(number_ranges(used[name])),
                    self._runs(without_citations(part.partition(" ")[2]) or "–"),
                ]
            )
        return (
            [sized_table(rows, Caption(self._words["table"], self._runs(self._words["tools"])[0].text))] if told else []
        )

    def statement(self) -> list[Block]:
        """From the history at each export, so that it stays true."""
        words, origins = self._words, self._desk.report.origins()
        writers = {origin.writer for origin in origins.values()}
        told = (
            [words["made_with_model"].format(names=", ".join(models))]
            if (models := sorted(writers - {EXTRACTIVE}))
            else []
        )
        told += [words["made_extractively"]] * (EXTRACTIVE in writers)
        groups: dict[str, list[str]] = {name: [] for name in ("approved", "modified", "unread", "unrecorded")}
        for part in self._outline.top_parts if origins else []:
            groups[origins[part.title].approval if part.title in origins else "unrecorded"].append(
                without_citations(part.title)
            )

        def listed(titles: list[str]) -> Runs:
            return [Run(typeset(f"{words['colon']}{' ; '.join(titles)}.", self._desk.language))]

        items = [
            Item(
                self._runs(words[name], bold=True) + listed(titles),
                0,
                "•",
            )
            for name, titles in groups.items()
            if titles
        ]
        return [Prose(self._runs(" ".join(told) or words["made_unrecorded"])), *items]
