"""The excerpts that a writer is given for one section, when the whole sources do not fit in its window."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate, zip_longest

from AgentReact.evidence.allocation import likeness
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.coverage import told_in
from AgentReact.evidence.glossary import glossary_terms
from AgentReact.evidence.pictures import picture_line, pictures_for
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources import complements
from AgentReact.evidence.sources.source import Role
from AgentReact.prompts.skills import FIGURE_SKILL, skill_text
from AgentReact.prompts.templates import as_data, prompt
from AgentReact.report.citations import cite, keys_for, without_citations
from AgentReact.report.claims import claims
from AgentReact.report.kinds import Kind
from AgentReact.report.plan.sections import Section
from AgentReact.report.titles import title_key
from RAG.language.text import clip
from RAG.sources.roles import FileRole
from RAG.weeks.paragraphs import Paragraph

CHARACTERS_PER_WORD_ASKED = 16  # about two and a half times the length to write
LEAST_CHARACTERS = 2_600
CITATION_CHARACTERS = 10
MOST_READINGS = 12  # for one section
LEAST_ILLUSTRATED = 200  # words that a section must have to be offered a figure
RELATED_NOTE, RELATED_DOCUMENT = 0.05, 0.15  # the least likeness to a mission of a paragraph that is not its own
# Signs of a result set against its aim (`%`, `au lieu de`), then of any result or limit.
HEADLINE = re.compile(r"%|\b(?:objectif|au lieu de|contre|pass[eé]\w* de|limite)")
OUTCOME = re.compile(r"\d|\b(?:limite|reste|aucune?|objectif|encore)\b")


def _closest(paragraphs: list[Paragraph], section: Section, snapshot: Snapshot, least: float = -1) -> list[Paragraph]:
    """Return the paragraphs whose likeness to the section is above `least`, the closest first."""
    seed = snapshot.allocator.seed(section)
    scores = {paragraph: likeness(seed, snapshot.allocator.vectors[paragraph]) for paragraph in paragraphs}
    close = [paragraph for paragraph, score in scores.items() if score > least]
    return sorted(close, key=lambda paragraph: -scores[paragraph])


def _of_its_weeks(section: Section, snapshot: Snapshot, least: float = -1) -> list[Paragraph]:
    paragraphs = [paragraph for paragraph in snapshot.allocator.dated if set(paragraph.weeks) & set(section.weeks)]
    return _closest(paragraphs, section, snapshot, least)


def _allocated(section: Section, snapshot: Snapshot) -> list[Paragraph]:
    """Return the paragraphs allocated to a mission, then the related notes and documents."""
    if not (allocated := snapshot.allocator.allocate(snapshot.plan).get(section.title)):
        return _of_its_weeks(section, snapshot) or _closest(snapshot.allocator.pool, section, snapshot)
    # Each week's best, then each week's second best: no week is crowded out.
    weeks = dict.fromkeys(paragraph.week for paragraph in allocated)
    by_week = [_closest([note for note in allocated if note.week == week], section, snapshot) for week in weeks]
    in_turn = [paragraph for rank in zip_longest(*by_week) for paragraph in rank if paragraph]
    # A paragraph may serve two missions, and a search for it would cost more than sending it.
    documents = _closest(snapshot.allocator.undated, section, snapshot, RELATED_DOCUMENT)
    return in_turn + _of_its_weeks(section, snapshot, RELATED_NOTE) + documents


def _mission_openings(section: Section, snapshot: Snapshot) -> list[Paragraph]:
    """Return the first two paragraphs of each mission, unless there are undated notes to draw on."""
    groups = {} if snapshot.allocator.undated else snapshot.allocator.allocate(snapshot.plan)
    return [paragraph for group in groups.values() for paragraph in group[:2]]


def _week_at(position: int, dated: list[Paragraph]) -> list[Paragraph]:
    """Return the paragraphs of the same week as the paragraph at `position`."""
    return [paragraph for paragraph in dated if paragraph.weeks == dated[position].weeks]


def _lists_aims(paragraph: Paragraph) -> bool:
    return bool(
        re.search(r"(?i)objectif|mission|attendu|livrable|\bbut\b|goal", f"{paragraph.heading} {paragraph.text}")
    )


# The ways to choose paragraphs, by the names that a kind of section lists in `draws_on`.
PARAGRAPHS: dict[str, Callable[[Section, Snapshot], list[Paragraph]]] = {
    "allocated": _allocated,
    "mission_openings": _mission_openings,
    "cued": lambda section, snapshot: snapshot.allocator.cued(snapshot.specs[section.kind]),
    "best_cued": lambda section, snapshot: snapshot.allocator.cued(snapshot.specs[section.kind])[:3],
    "undated": lambda _, snapshot: snapshot.allocator.undated,
    "aims": lambda _, snapshot: [
        paragraph
        for paragraph in snapshot.allocator.undated
        if paragraph.role is FileRole.SUBJECT and _lists_aims(paragraph)
    ],
    "first_undated": lambda _, snapshot: snapshot.allocator.undated[:3],
    "first_week": lambda _, snapshot: _week_at(0, snapshot.allocator.dated),
    "last_week": lambda _, snapshot: _week_at(-1, snapshot.allocator.dated),
    "tables": lambda _, snapshot: [
        paragraph for paragraph in snapshot.allocator.pool if any(line.cells or line.code for line in paragraph.lines)
    ],
}


def _with_first_mentions(names: list[str], corpus: Corpus, size: int) -> list[str]:
    """Give each name with the sentence that first has it, which tends to say who or what it is."""
    lines = []
    for name in dict.fromkeys(names):
        text = next((statement.text for statement in corpus.statements if name in statement.text), "")
        start = text.rfind(" ", 0, max(0, text.find(name) - size // 2)) + 1
        lines.append(f"{name} : {clip(text[start:], size)}")
    return lines


def _people(snapshot: Snapshot) -> list[str]:
    """Introduce the people of the notes, without the names that are part of a fuller name."""
    people = [topic.name for topic in snapshot.notes.topics.names if topic.kind == "person"]
    full = [name for name in people if not any(name in fuller.split() for fuller in people if fuller != name)]
    return _with_first_mentions(full[:12], snapshot.corpus, 160)


def _outcomes(snapshot: Snapshot, size: int) -> list[str]:
    """Recall each mission's results against its aim, then its last figures, limits and lessons."""
    lines = []
    for part in (part for part in snapshot.report.top_parts if part.kind == Kind.MISSION):
        cited = [claim for claim in claims(snapshot.report, part) if claim.keys and not claim.is_drawn]
        outcomes = [
            f"{claim.text} {cite(claim.keys)}"
            for claim in cited
            if OUTCOME.search(claim.text) or snapshot.specs[Kind.SKILLS].count_cues(claim.text)
        ]
        ranked = sorted(outcomes, key=lambda text: len(set(HEADLINE.findall(text))))[::-1]
        kept = {text for text, total in zip(ranked, accumulate(map(len, ranked)), strict=True) if total <= size}
        lines.append(f"Déjà écrit dans « {part.title} » : {' '.join(text for text in outcomes if text in kept)}")
    return lines


Recall = Callable[[Section, Snapshot], list[str]]


def _recall_part(kind: Kind) -> Recall:
    """Make a recall that gives the text of the report's part of this kind."""

    def recall(section: Section, snapshot: Snapshot) -> list[str]:
        part = snapshot.report.of_kind(kind)
        return [f"{part.title} : {without_citations(snapshot.report.body(part))}"] if part else []

    return recall


def _answers(section: Section, snapshot: Snapshot) -> list[str]:
    """Recall the student's answers for this section, then the answers that belong to no section."""
    by_title = defaultdict(list)
    for answer in dict.fromkeys(snapshot.answers):
        home = snapshot.home_of(answer)
        by_title[home.title if home else ""].append(answer)
    wanted = by_title[section.title] + by_title[""]
    return [f"{cite([complements.KEY])} ({answer.question or answer.topic}) {answer.text}" for answer in wanted]


def _already_covered(section: Section, snapshot: Snapshot) -> list[str]:
    """Recall the other parts by their headings, their figures and the terms that they have explained."""
    lines = []
    for top in snapshot.report.top_parts:
        if not top.number or title_key(top.title) == title_key(section.title):
            continue
        covered = [part.title for part in snapshot.report.parts if part.top is top and part.parent]
        covered += [figure.name for figure in snapshot.report.figures(top)]
        covered += re.findall(r"\*\*([^*\n]{2,30})\*\*", snapshot.report.body(top))
        if covered:
            lines.append(clip(f"Déjà traité dans « {top.title} » : {' ; '.join(covered)}", 500))
    return lines


def _readings(section: Section, snapshot: Snapshot) -> list[str]:
    """Recall what the student read in the section's weeks, or in no particular week."""
    read = [
        source
        for source in snapshot.corpus.having(Role.READING)
        if not source.read_in or set(source.read_in) & set(section.weeks)
    ]
    return [f"Lecture : {cite([source.key])} {clip(source.text, 140)}" for source in read[:MOST_READINGS]]


# What a section may be reminded of, by the names that its kind lists in `recalls`.
RECALLS: dict[str, Recall] = {
    "complements": _answers,
    "said": _already_covered,
    "readings": _readings,
    "web": lambda _, snapshot: [
        f"{cite([page.key])} {clip(page.text, 560)}" for page in snapshot.corpus.having(Role.WEB)[-6:]
    ],
    "terms": lambda _, snapshot: _with_first_mentions(
        glossary_terms(snapshot.report.text, snapshot.corpus)[:40], snapshot.corpus, 90
    ),
    "people": lambda _, snapshot: _people(snapshot),
    "outcomes": lambda _, snapshot: _outcomes(snapshot, 900),
    "brief_outcomes": lambda _, snapshot: _outcomes(snapshot, 600),
    **{kind: _recall_part(kind) for kind in Kind},
}


def paragraphs_for(section: Section, snapshot: Snapshot) -> list[Paragraph]:
    """Return the paragraphs that the section draws on, first those to keep if there is no room for all."""
    chosen = []
    for name in snapshot.specs[section.kind].draws_on:
        chosen += PARAGRAPHS[name](section, snapshot)
    if section.kind != Kind.MISSION:
        chosen += _of_its_weeks(section, snapshot)
    return [
        paragraph for paragraph in dict.fromkeys(chosen) if not paragraph.lines[0].level and len(paragraph.text) > 12
    ]


def _corrections(text: str, corpus: Corpus) -> list[str]:
    """List what later weeks took back from `text`, with one line for each later statement."""
    lines = {}
    for correction in find_corrections(corpus):
        earlier, later = correction.earlier, correction.later
        if correction.is_firm and earlier.text in text:
            lines[later] = (
                f"{cite([earlier.source.key])} « {clip(earlier.text, 70)} » → "
                f"{cite([later.source.key])} {clip(later.text, 220)}"
            )
    return [prompt("replies/corrections"), *lines.values()] if lines else []


def _cited_paragraph(paragraph: Paragraph, section: Section, snapshot: Snapshot) -> str:
    """Give a paragraph after its citation. Flag it if another part has told it, so that it is only built on."""
    part = told_in(paragraph, snapshot)
    is_told = part and section.kind != Kind.CONCLUSION and title_key(part.title) != title_key(section.title)
    mark = f"(déjà dit en {part.name}) " if part and is_told else ""
    return f"{cite(keys_for(paragraph))} {mark}{paragraph.text}"


def dossier(section: Section, snapshot: Snapshot, room: int) -> str:
    """Assemble the guidance and the evidence for writing a section. `room` is the evidence's budget, in characters."""
    spec = snapshot.specs[section.kind]
    wanted = paragraphs_for(section, snapshot)
    recalls = [line for name in spec.recalls for line in RECALLS[name](section, snapshot)]
    if spec.is_illustrated:
        recalls += [f"Image : {picture_line(picture, snapshot)}" for picture in pictures_for(section, snapshot)]
    recalled = "\n".join(recalls)[: room // 2]
    kept = set()
    room_left = min(room - len(recalled), max(LEAST_CHARACTERS, CHARACTERS_PER_WORD_ASKED * section.words))
    for paragraph in wanted:
        if len(paragraph.text) + CITATION_CHARACTERS <= room_left:
            kept.add(paragraph)
            room_left -= len(paragraph.text) + CITATION_CHARACTERS
    in_order = [paragraph for paragraph in dict.fromkeys(snapshot.notes.paragraphs) if paragraph in kept]
    lines = [recalled, *(_cited_paragraph(paragraph, section, snapshot) for paragraph in in_order)]
    lines.append("\n".join(_corrections("\n".join(lines), snapshot.corpus))[: room // 3])
    if section.kind == Kind.MISSION and len(kept) < len(wanted):
        lines.append(prompt("replies/left_out", count=len(wanted) - len(kept)))
    text = "\n".join(filter(None, lines)) or prompt("replies/no_evidence")
    may_draw = spec.is_illustrated and section.words >= LEAST_ILLUSTRATED and room >= 4 * LEAST_CHARACTERS
    drawing = skill_text(FIGURE_SKILL) if may_draw else ""
    return "\n".join(filter(None, [spec.guidance, drawing, as_data(text)]))
