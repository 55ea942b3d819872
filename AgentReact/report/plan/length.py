"""How many words each section should have, and how many it has. Pages run from the introduction to the conclusion."""

from dataclasses import dataclass
from statistics import median

from AgentReact.report.citations import GAP, count_words
from AgentReact.report.figures.finding import Figure
from AgentReact.report.kinds import Kind, Specs
from AgentReact.report.layout import Layout
from AgentReact.report.outline import Outline, Part
from AgentReact.report.plan.sections import Plan, Section
from AgentReact.report.titles import title_key
from RAG.workspace.stage import ExportChoices

PROSE = 0.8  # of a full page: the rest is figures
LONG_CHAPTER, BLANK_END = 1.5, 0.5  # pages; the second is what a chapter leaves blank when the next starts a page
FIGURE_HEIGHT, ROW_HEIGHT, CHAPTER_HEADING = 250, 24, 70  # points
USUAL_SHARE = 0.5  # of the notes' length, that the missions get when no pages are asked for
FULL_JOURNAL_WORDS = 5_000
THIN_JOURNAL_WORDS = 3_000  # Notes this short are all kept.
# The frame is the sections that have a usual length, such as the introduction.
LEAST_FRAME_SCALE = 0.35  # of that length, however short the notes
MOST_FRAME_SHARE = 0.6  # of the words asked for
LEAST_MISSION_WORDS = 40
LEAST_WEIGHT = 0.25  # of a mission with no notes of its own, beside the mean of the others
FAR_BELOW = 0.6  # of a part's aim
LEAST_REPORTED_AIM = 150  # words: a part with a smaller aim is never called too short


def _frame_words(plan: Plan, specs: Specs, noted: int, wanted: float) -> dict[Kind, float]:
    """Return the usual length of a section of each kind, given the words `noted` and those `wanted` in the body."""
    scale = 1 if wanted else max(LEAST_FRAME_SCALE, min(1.0, noted / FULL_JOURNAL_WORDS))
    kinds = [section.kind for section in plan]
    # Sections of one kind divide that kind's share of the pages.
    usual = {kind: max(specs[kind].words * scale, specs[kind].share * wanted / kinds.count(kind)) for kind in kinds}
    if wanted and Kind.CONCLUSION in usual and not {Kind.SKILLS, Kind.ASSESSMENT} & usual.keys():
        usual[Kind.CONCLUSION] += specs[Kind.ASSESSMENT].share * wanted  # The hindsight has no other place.
    in_body = sum(usual[kind] for kind in kinds if specs[kind].in_body)
    squeeze = min(1, MOST_FRAME_SHARE * wanted / in_body) if wanted and in_body else 1
    for kind in usual:
        if specs[kind].has_fixed_length:
            usual[kind] = specs[kind].words
        elif specs[kind].in_body:
            usual[kind] *= squeeze
    return usual


def _expects_page_breaks(chapters: int, pages: int, choices: ExportChoices) -> bool:
    """Predict from the plan whether each chapter will start a new page."""
    return choices.sauts_de_page if choices.has("sauts_de_page") else pages > (LONG_CHAPTER + 1) * chapters


def sized(plan: Plan, specs: Specs, noted_words: dict[str, int], pages: int, choices: ExportChoices) -> Plan:
    """Give a length to each section that has none: a mission's follows the words of its notes."""
    noted = sum(noted_words.values()) or 1
    chapters = sum(specs[section.kind].in_body for section in plan)
    has_breaks = _expects_page_breaks(chapters, pages, choices)
    full_pages = max(pages / 2, pages - BLANK_END * chapters) if has_breaks else pages
    wanted = full_pages * PROSE * Layout().under(choices).words_per_page
    usual = _frame_words(plan, specs, noted, wanted)
    least_weight = LEAST_WEIGHT * noted / max(1, len(noted_words))
    # The missions that have no length yet share the room that is left, each by its weight.
    weights = {
        section.title: noted_words.get(section.title) or least_weight
        for section in plan
        if section.kind == Kind.MISSION and not (section.words or usual[section.kind])
    }
    room = wanted - sum(section.words or usual[section.kind] for section in plan if specs[section.kind].in_body)
    share = room / (sum(weights.values()) or 1) if pages else min(1, max(USUAL_SHARE, THIN_JOURNAL_WORDS / noted))

    def length(section: Section) -> int:
        is_weighted = section.title in weights
        words = max(LEAST_MISSION_WORDS, share * weights[section.title]) if is_weighted else usual[section.kind]
        return section.words or int(round(words, -1))

    return [section.model_copy(update={"words": length(section)}) for section in plan]


def prose_words(report: Outline, part: Part) -> int:
    """Count the words of a part and its subsections, without tables, diagrams, citations and gaps."""
    blocks = (block for inner in report.parts if part.start <= inner.start < part.end for block in inner.blocks)
    nodes = (node for block in blocks if block.type != "table" for node in block.walk())
    return sum(count_words(GAP.sub("", node.content)) for node in nodes if node.type == "inline")


def _height(figure: Figure) -> int:
    if figure.kind != "table":
        return FIGURE_HEIGHT
    rows = sum(node.type == "tr" for node in figure.node.walk())
    return ROW_HEIGHT * (rows + 2)  # Two more leave room for the caption and the space around.


def _estimated_pages(report: Outline, part: Part, layout: Layout) -> float:
    height = CHAPTER_HEADING + sum(map(_height, report.figures(part)))
    return prose_words(report, part) / layout.words_per_page + height / layout.height


def chapters_start_pages(report: Outline, layout: Layout, choices: ExportChoices) -> bool:
    """Tell whether every chapter starts a new page: as the student chose, or else if most chapters are long."""
    if choices.has("sauts_de_page"):
        return choices.sauts_de_page
    pages = [_estimated_pages(report, part, layout) for part in report.top_parts if part.spec.in_body]
    return bool(pages) and median(pages) >= LONG_CHAPTER


@dataclass(frozen=True)
class Length:
    """The length of a written part, beside the length that the plan aims at."""

    title: str
    words: int
    aim_words: int  # 0 for a part that is in no plan

    @property
    def is_far_below(self) -> bool:
        return self.aim_words >= LEAST_REPORTED_AIM and 0 < self.words < FAR_BELOW * self.aim_words

    def __str__(self) -> str:
        return f"{self.words} mots sur {self.aim_words}" if self.aim_words else f"{self.words} mots"


def lengths(report: Outline, plan: Plan) -> list[Length]:
    """Count the words of each written part of the body."""
    aims = {title_key(section.title): section.words for section in plan}
    body = (part for part in report.top_parts if part.spec.in_body)
    return [Length(part.title, prose_words(report, part), aims.get(title_key(part.title), 0)) for part in body]
