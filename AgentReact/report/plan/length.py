"""How long each section should be, and how long it is. Pages run from the introduction to the conclusion."""

import math
import re
from dataclasses import dataclass
from statistics import median

from AgentReact.report.citations import GAP, without_citations
from AgentReact.report.kinds import Kind, Specs
from AgentReact.report.layout import Layout
from AgentReact.report.outline import Outline, Part
from AgentReact.report.plan.sections import Plan, Section
from AgentReact.report.titles import title_key
from RAG.workspace.stage import ExportChoices, Stage

PROSE = 0.8  # of a full page: the rest is figures
LONG_CHAPTER, BLANK_END = 1.5, 0.5  # pages; the second is what a chapter leaves blank when the next starts a page
OVERESTIMATE = 0.15  # of a page: a chapter that seems to run over by less does not
FIGURE_HEIGHT, ROW_HEIGHT, CHAPTER_HEADING = 250, 24, 70  # points
USUAL_SHARE = 0.5  # of the notes' length, that the missions get when no pages are asked for
FULL_JOURNAL_WORDS = 5_000
THIN_JOURNAL_WORDS = 3_000  # Notes this short are all kept.
LEAST_FRAME_SCALE, MOST_FRAME_SHARE = 0.35, 0.6
LEAST_MISSION_WORDS = 40
LEAST_WEIGHT = 0.25  # of a mission with no notes of its own, beside the mean of the others
FAR_BELOW, LEAST_TOLD = 0.6, 150  # a share of the aim; words


def _frame(plan: Plan, specs: Specs, noted: int, wanted: float) -> dict[Kind, float]:
    """Give the length of each kind that has a usual one. Sections of one kind share their part of the pages."""
    scale = 1 if wanted else max(LEAST_FRAME_SCALE, min(1.0, noted / FULL_JOURNAL_WORDS))
    kinds = [section.kind for section in plan]
    usual = {kind: max(specs[kind].words * scale, specs[kind].share * wanted / kinds.count(kind)) for kind in kinds}
    if wanted and Kind.CONCLUSION in usual and not {Kind.SKILLS, Kind.ASSESSMENT} & usual.keys():
        usual[Kind.CONCLUSION] += specs[Kind.ASSESSMENT].share * wanted  # The hindsight has no other place.
    in_body = sum(usual[kind] for kind in kinds if specs[kind].in_body)
    squeeze = min(1, MOST_FRAME_SHARE * wanted / in_body) if wanted and in_body else 1
    return {
        kind: specs[kind].words if specs[kind].has_fixed_length else words * (squeeze if specs[kind].in_body else 1)
        for kind, words in usual.items()
    }


def _plans_breaks(chapters: int, pages: int, choices: ExportChoices) -> bool:
    return choices.sauts_de_page if choices.has("sauts_de_page") else pages > (LONG_CHAPTER + 1) * chapters


def sized(plan: Plan, specs: Specs, noted_words: dict[str, int], pages: int, choices: ExportChoices) -> Plan:
    """Give a length to each section that has none: a mission's follows the words of its notes."""
    noted, chapters = sum(noted_words.values()) or 1, sum(specs[one.kind].in_body for one in plan)
    has_breaks = _plans_breaks(chapters, pages, choices)
    full_pages = max(pages / 2, pages - BLANK_END * chapters) if has_breaks else pages
    wanted = full_pages * PROSE * Layout().under(choices).words_per_page
    usual = _frame(plan, specs, noted, wanted)
    free = [one.title for one in plan if one.kind == Kind.MISSION and not (one.words or usual[one.kind])]
    weights = {title: noted_words.get(title) or LEAST_WEIGHT * noted / len(noted_words or [1]) for title in free}
    room = wanted - sum(one.words or usual[one.kind] for one in plan if specs[one.kind].in_body)
    share = room / (sum(weights.values()) or 1) if pages else min(1, max(USUAL_SHARE, THIN_JOURNAL_WORDS / noted))

    def length(section: Section) -> int:
        is_free = section.title in free
        words = max(LEAST_MISSION_WORDS, share * weights[section.title]) if is_free else usual[section.kind]
        return section.words or int(round(words, -1))

    return [section.model_copy(update={"words": length(section)}) for section in plan]


def prose_words(report: Outline, part: Part) -> int:
    """Figures, citations and gaps are not counted."""
    nodes = (node for one in report.parts if part.start <= one.start < part.end for node in one.blocks)
    texts = (one.content for node in nodes if node.type != "table" for one in node.walk() if one.type == "inline")
    return sum(len(re.findall(r"\S*\w\S*", GAP.sub("", without_citations(text)))) for text in texts)


def _estimate(report: Outline, part: Part, layout: Layout) -> float:
    heights = (
        ROW_HEIGHT * (2 + sum(node.type == "tr" for node in one.node.walk())) if one.kind == "table" else FIGURE_HEIGHT
        for one in report.figures(part)
    )
    return prose_words(report, part) / layout.words_per_page + (CHAPTER_HEADING + sum(heights)) / layout.height


def chapters_start_pages(report: Outline, layout: Layout, choices: ExportChoices) -> bool:
    """All do or none does. Unless the student says, they do when most of them are long."""
    if choices.has("sauts_de_page"):
        return choices.sauts_de_page
    return (
        median([_estimate(report, part, layout) for part in report.top_parts if part.spec.in_body] or [0])
        >= LONG_CHAPTER
    )


@dataclass(frozen=True)
class Length:
    title: str
    pages: float
    aim: float  # in pages; 0 for a part that is in no plan
    words: int
    aim_words: int

    @property
    def is_far_below(self) -> bool:
        return self.aim_words >= LEAST_TOLD and 0 < self.words < FAR_BELOW * self.aim_words

    def __str__(self) -> str:
        pages, aim = (f"{value:.1f}".replace(".", ",").removesuffix(",0") for value in (self.pages, self.aim))
        return f"{pages} p. sur {aim}" if self.aim else f"{pages} p."


def lengths(report: Outline, plan: Plan, stage: Stage) -> list[Length]:
    """Estimate those of the written parts of the body."""
    choices, chapters = stage.export, sum(report.kinds.specs[one.kind].in_body for one in plan)
    layout, blank = Layout().under(choices), BLANK_END if _plans_breaks(chapters, stage.rapport.pages, choices) else 0
    aims, is_rounded = {title_key(one.title): one.words for one in plan}, chapters_start_pages(report, layout, choices)
    found = []
    for part in (part for part in report.top_parts if part.spec.in_body):
        pages, aim = _estimate(report, part, layout), aims.get(title_key(part.title), 0)
        aim_pages = aim / PROSE / layout.words_per_page + (blank if aim else 0)
        pages = max(1, math.ceil(pages - OVERESTIMATE)) if is_rounded else pages
        found.append(Length(part.title, pages, aim_pages, prose_words(report, part), aim))
    return found


def total(found: list[Length], asked: int) -> str:
    pages = round(sum(one.pages for one in found))
    aim = f" sur {asked} demandées" if asked else ""
    return f"{pages} page{'s' if pages > 1 else ''}{aim}, de l'introduction à la conclusion"
