"""What the writer is given for one section, so that it does not have to hunt for it."""

import re
from functools import lru_cache
from itertools import zip_longest

from AgentReact.evidence.allocation import cue_count, likeness
from AgentReact.evidence.glossary import glossary_terms
from AgentReact.evidence.snapshot import Desk
from AgentReact.evidence.sources.web import read_web_sources
from AgentReact.prompts import as_data, prompt
from AgentReact.report.citations import cite, claims, keys_for, without_citations
from AgentReact.report.kinds import Kind, kind_of
from AgentReact.report.plan import Section, plan_text
from RAG.language.text import clip
from RAG.weeks.paragraphs import Paragraph

CHARACTERS_PER_WORD_ASKED = 16  # about two and a half times the length to write
OUTCOME = re.compile(r"\d|\b(?:limite|reste|aucune?|objectif|encore)\b")
LEAST_CHARACTERS = 2_600


def _ranked(section: Section, desk: Desk) -> list[Paragraph]:
    """Its paragraphs, those to keep first if there is no room for all."""
    material = desk.material
    seed = material.seed(section)

    def closest(paragraphs: list[Paragraph]) -> list[Paragraph]:
        return sorted(paragraphs, key=lambda paragraph: -likeness(seed, material.vectors[paragraph]))

    of_its_weeks = closest([paragraph for paragraph in material.dated if set(paragraph.weeks) & set(section.weeks)])
    if section.kind == Kind.MISSION:
        own = material.allocate(desk.plan).get(section.title, [])
        # Each week's best, then each week's second best: no week is crowded out.
        by_week = [
            closest([paragraph for paragraph in own if paragraph.week == week])
            for week in dict.fromkeys(p.week for p in own)
        ]
        in_turn = [paragraph for rank in zip_longest(*by_week) for paragraph in rank if paragraph]
        # A paragraph may serve two missions, and a search for it would cost more than sending it.
        related = [one for one in of_its_weeks if likeness(seed, material.vectors[one]) > 0.05]
        related += [one for one in material.undated if likeness(seed, material.vectors[one]) > 0.15]
        return in_turn + related if own else of_its_weeks or closest(material.pool)
    first, last = ([p for p in material.dated if p.weeks == material.dated[end].weeks] for end in (0, -1))
    groups = material.allocate(desk.plan) if section.kind == Kind.INTRODUCTION and not material.undated else {}
    openings = [paragraph for group in groups.values() for paragraph in group[:2]]
    company = material.cued(Kind.COMPANY)
    choices = {
        Kind.THANKS: [],
        Kind.INTRODUCTION: material.undated + openings + first,
        Kind.COMPANY: company + material.undated[:3] + first,
        Kind.CONCLUSION: last,
        Kind.ASSESSMENT: material.cued(Kind.ASSESSMENT)[:3] + last,
        Kind.ANNEX: [
            paragraph for paragraph in material.pool if any(line.cells or line.code for line in paragraph.lines)
        ],
    }
    return choices.get(section.kind, material.cued(section.kind)) + of_its_weeks


def _introduced(names: list[str], desk: Desk, size: int) -> list[str]:
    """Each name with the sentence that first has it, which tends to say who or what it is."""
    statements = desk.checker.sources.statements
    first = [next((one.text for one in statements if name in one.text), "") for name in names]
    around = [text[max(0, text.find(name) - size // 2) :] for name, text in zip(names, first, strict=True)]
    return list(dict.fromkeys(f"{name} : {clip(text, size)}" for name, text in zip(names, around, strict=True)))


def _outcome(body: str, size: int) -> str:
    """A part's last sentences that give a figure, a limit or a lesson."""
    told = [
        claim
        for claim in claims(body)
        if claim.keys and (OUTCOME.search(claim.text) or cue_count(Kind.SKILLS, claim.text))
    ]
    return " ".join(f"{claim.text} {cite(claim.keys)}" for claim in told)[-size:].partition("] ")[2]


def _from_report(section: Section, desk: Desk) -> list[str]:
    """The sections that sum up the report rest on the report."""
    outline = desk.report.read()
    if section.kind == Kind.GLOSSARY:
        return _introduced(glossary_terms(outline.text, desk.checker.sources)[:40], desk, 90)
    if section.kind == Kind.THANKS:
        people = [topic.name for topic in desk.notes.topics.names if topic.kind == "person"]
        full = [name for name in people if not any(name in other.split() for other in people if other != name)]
        return _introduced(full[:12], desk, 160)
    if section.kind in (Kind.CONCLUSION, Kind.SKILLS):
        missions = [part for part in outline.top_parts if kind_of(part.title) == Kind.MISSION]
        size = 1100 if section.kind == Kind.CONCLUSION else 600
        return [f"Déjà écrit dans « {part.title} » : {_outcome(outline.body(part), size)}" for part in missions]
    wanted = {Kind.SUMMARY: [Kind.INTRODUCTION, Kind.CONCLUSION], Kind.ABSTRACT: [Kind.SUMMARY]}.get(section.kind, [])
    return [
        f"{part.title} : {without_citations(outline.body(part))}" for kind in wanted if (part := outline.of_kind(kind))
    ]


def evidence(section: Section, desk: Desk, room: int) -> str:
    """`room` is in characters."""
    state = (plan_text(desk.plan), desk.report.read().text, desk.checker)
    return _gathered(section, desk, room, state)


@lru_cache(maxsize=1)
def _gathered(section: Section, desk: Desk, room: int, state: object) -> str:
    """Every step on a section asks for the same; `state` is all that could change it."""
    others = _from_report(section, desk)
    if desk.notes.complements.strip() and section.kind not in (Kind.THANKS, Kind.GLOSSARY, Kind.ABSTRACT, Kind.SUMMARY):
        others.insert(0, f"[@complements] {desk.notes.complements.strip()}")
    if section.kind in (Kind.COMPANY, Kind.RESPONSIBILITY):
        others += [
            f"[@{page.key}] {page.title} : {clip(page.text, 500)}" for page in read_web_sources(desk.workspace)[-6:]
        ]
    opening = desk.notes.mask("\n".join(others))[: room // 2]
    left = min(room - len(opening), max(LEAST_CHARACTERS, CHARACTERS_PER_WORD_ASKED * section.words))
    kept, wanted = (
        set(),
        [one for one in dict.fromkeys(_ranked(section, desk)) if not one.lines[0].level and len(one.text) > 12],
    )
    for paragraph in wanted:
        if len(paragraph.text) + 10 <= left:
            kept.add(paragraph)
            left -= len(paragraph.text) + 10
    chosen = [paragraph for paragraph in dict.fromkeys(desk.notes.paragraphs) if paragraph in kept]
    text = "\n".join(
        filter(None, [opening, *(f"{cite(keys_for(paragraph))} {paragraph.text}" for paragraph in chosen)])
    )
    corrections = {
        f"{cite([found.earlier.key])} « {clip(found.earlier.text, 70)} » → {cite([found.later.key])} "
        f"{clip(found.later.text, 220)}": found.later
        for found in desk.checker.corrections
        if found.is_firm and found.earlier.text in text
    }
    once_each = list({later: line for line, later in corrections.items()}.values())
    if once_each:
        text += "\n" + "\n".join([prompt("replies/corrections"), *once_each])[: room // 3]
    if section.kind == Kind.MISSION and len(kept) < len(wanted):
        text += f"\n({len(wanted) - len(kept)} autres paragraphes ne tiennent pas ici : search_in_files les trouve.)"
    return f"{prompt(f'guidance/{section.kind}')}\n{as_data(text or 'Les notes ne disent rien pour cette partie.')}"
