"""What the writer is given for one section, so that it does not have to hunt for it."""

import re
from collections.abc import Callable
from itertools import zip_longest

from AgentReact.evidence.allocation import likeness
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.glossary import glossary_terms
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources import Role
from AgentReact.prompts import as_data, prompt
from AgentReact.report.citations import cite, keys_for, without_citations
from AgentReact.report.claims import claims
from AgentReact.report.kinds import Kind
from AgentReact.report.plan import Section
from RAG.language.text import clip
from RAG.weeks.paragraphs import Paragraph

CHARACTERS_PER_WORD_ASKED = 16  # about two and a half times the length to write
LEAST_CHARACTERS = 2_600
CITATION_CHARACTERS = 10
RELATED_NOTE, RELATED_DOCUMENT = 0.05, 0.15  # the least likeness to a mission of a paragraph that is not its own
OUTCOME = re.compile(r"\d|\b(?:limite|reste|aucune?|objectif|encore)\b")


def _closest(paragraphs: list[Paragraph], section: Section, now: Snapshot, least: float = -1) -> list[Paragraph]:
    seed = now.allocator.seed(section)
    scores = {paragraph: likeness(seed, now.allocator.vectors[paragraph]) for paragraph in paragraphs}
    return sorted((one for one in scores if scores[one] > least), key=lambda one: -scores[one])


def _of_its_weeks(section: Section, now: Snapshot, least: float = -1) -> list[Paragraph]:
    return _closest([one for one in now.allocator.dated if set(one.weeks) & set(section.weeks)], section, now, least)


def _allocated(section: Section, now: Snapshot) -> list[Paragraph]:
    if not (own := now.allocator.allocate(now.plan).get(section.title)):
        return _of_its_weeks(section, now) or _closest(now.allocator.pool, section, now)
    # Each week's best, then each week's second best: no week is crowded out.
    weeks = dict.fromkeys(paragraph.week for paragraph in own)
    by_week = [_closest([one for one in own if one.week == week], section, now) for week in weeks]
    in_turn = [paragraph for rank in zip_longest(*by_week) for paragraph in rank if paragraph]
    # A paragraph may serve two missions, and a search for it would cost more than sending it.
    documents = _closest(now.allocator.undated, section, now, RELATED_DOCUMENT)
    return in_turn + _of_its_weeks(section, now, RELATED_NOTE) + documents


def _mission_openings(section: Section, now: Snapshot) -> list[Paragraph]:
    groups = {} if now.allocator.undated else now.allocator.allocate(now.plan)
    return [paragraph for group in groups.values() for paragraph in group[:2]]


def _week_at(position: int, dated: list[Paragraph]) -> list[Paragraph]:
    return [paragraph for paragraph in dated if paragraph.weeks == dated[position].weeks]


PARAGRAPHS: dict[str, Callable[[Section, Snapshot], list[Paragraph]]] = {
    "allocated": _allocated,
    "mission_openings": _mission_openings,
    "cued": lambda section, now: now.allocator.cued(now.specs[section.kind]),
    "best_cued": lambda section, now: now.allocator.cued(now.specs[section.kind])[:3],
    "undated": lambda _, now: now.allocator.undated,
    "first_undated": lambda _, now: now.allocator.undated[:3],
    "first_week": lambda _, now: _week_at(0, now.allocator.dated),
    "last_week": lambda _, now: _week_at(-1, now.allocator.dated),
    "tables": lambda _, now: [one for one in now.allocator.pool if any(line.cells or line.code for line in one.lines)],
}


def _introduced(names: list[str], corpus: Corpus, size: int) -> list[str]:
    """Give each name with the sentence that first has it, which tends to say who or what it is."""
    first = {name: next((one.text for one in corpus.statements if name in one.text), "") for name in names}
    starts = {name: text.rfind(" ", 0, max(0, text.find(name) - size // 2)) + 1 for name, text in first.items()}
    return [f"{name} : {clip(text[starts[name] :], size)}" for name, text in first.items()]


def _people(now: Snapshot) -> list[str]:
    people = [topic.name for topic in now.notes.topics.names if topic.kind == "person"]
    full = [name for name in people if not any(name in other.split() for other in people if other != name)]
    return _introduced(full[:12], now.corpus, 160)


def _outcomes(now: Snapshot, size: int) -> list[str]:
    """Recall each mission's last sentences that give a figure, a limit or a lesson."""
    lines = []
    for part in (part for part in now.report.top_parts if part.kind == Kind.MISSION):
        told = " ".join(
            f"{claim.text} {cite(claim.keys)}"
            for claim in claims(now.report, part)
            if claim.keys and (OUTCOME.search(claim.text) or now.specs[Kind.SKILLS].count_cues(claim.text))
        )
        lines.append(
            f"Déjà écrit dans « {part.title} » : {told if len(told) <= size else told[-size:].partition('] ')[2]}"
        )
    return lines


def _written(kind: Kind) -> Callable[[Snapshot], list[str]]:
    def recall(now: Snapshot) -> list[str]:
        part = now.report.of_kind(kind)
        return [f"{part.title} : {without_citations(now.report.body(part))}"] if part else []

    return recall


RECALLS: dict[str, Callable[[Snapshot], list[str]]] = {
    "complements": lambda now: [f"{cite([one.key])} {one.text.strip()}" for one in now.corpus.having(Role.STUDENT)],
    "web": lambda now: [f"{cite([one.key])} {clip(one.text, 560)}" for one in now.corpus.having(Role.WEB)[-6:]],
    "terms": lambda now: _introduced(glossary_terms(now.report.text, now.corpus)[:40], now.corpus, 90),
    "people": _people,
    "outcomes": lambda now: _outcomes(now, 900),
    "brief_outcomes": lambda now: _outcomes(now, 600),
    **{kind: _written(kind) for kind in Kind},
}


def paragraphs_for(section: Section, now: Snapshot) -> list[Paragraph]:
    """Return the paragraphs that the section draws on, first those to keep if there is no room for all."""
    found = [one for name in now.specs[section.kind].draws_on for one in PARAGRAPHS[name](section, now)]
    found += [] if section.kind == Kind.MISSION else _of_its_weeks(section, now)
    return [one for one in dict.fromkeys(found) if not one.lines[0].level and len(one.text) > 12]


def _corrections(text: str, corpus: Corpus) -> list[str]:
    """Tell what later weeks took back from `text`, each once."""
    told = {
        found.later: f"{cite([found.earlier.source.key])} « {clip(found.earlier.text, 70)} » → "
        f"{cite([found.later.source.key])} {clip(found.later.text, 220)}"
        for found in find_corrections(corpus)
        if found.is_firm and found.earlier.text in text
    }
    return [prompt("replies/corrections"), *told.values()] if told else []


def fact_sheet(now: Snapshot) -> str:
    return " ; ".join(f"{name} = {value}" for name, value in now.notes.facts.items())


def dossier(section: Section, now: Snapshot, room: int) -> str:
    """`room` is in characters."""
    spec, wanted, kept = now.specs[section.kind], paragraphs_for(section, now), set()
    recalled = "\n".join(line for name in spec.recalls for line in RECALLS[name](now))[: room // 2]
    left = min(room - len(recalled), max(LEAST_CHARACTERS, CHARACTERS_PER_WORD_ASKED * section.words))
    for paragraph in wanted:
        if len(paragraph.text) + CITATION_CHARACTERS <= left:
            kept.add(paragraph)
            left -= len(paragraph.text) + CITATION_CHARACTERS
    lines = [
        recalled,
        *(f"{cite(keys_for(one))} {one.text}" for one in dict.fromkeys(now.notes.paragraphs) if one in kept),
    ]
    lines.append("\n".join(_corrections("\n".join(lines), now.corpus))[: room // 3])
    if section.kind == Kind.MISSION and len(kept) < len(wanted):
        lines.append(prompt("replies/left_out", count=len(wanted) - len(kept)))
    text = "\n".join(filter(None, lines)) or prompt("replies/no_evidence")
    return f"{spec.guidance}\n{as_data(text)}"
