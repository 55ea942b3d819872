"""What the writer is given for one section, so that it does not have to hunt for it."""

import re
from collections.abc import Callable
from itertools import accumulate, zip_longest

from AgentReact.evidence.allocation import likeness
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.coverage import told_in
from AgentReact.evidence.glossary import glossary_terms
from AgentReact.evidence.pictures import pictures_for
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources import complements
from AgentReact.evidence.sources.source import Role
from AgentReact.prompts.skills import FIGURE_SKILL, find_skill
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
MOST_READINGS, LEAST_ILLUSTRATED = 12, 200  # for one section; words
RELATED_NOTE, RELATED_DOCUMENT = 0.05, 0.15  # the least likeness to a mission of a paragraph that is not its own
HEADLINE = re.compile(r"%|\b(?:objectif|au lieu de|contre|pass[eé]\w* de|limite)")
OUTCOME = re.compile(r"\d|\b(?:limite|reste|aucune?|objectif|encore)\b")


def _closest(paragraphs: list[Paragraph], section: Section, snapshot: Snapshot, least: float = -1) -> list[Paragraph]:
    seed = snapshot.allocator.seed(section)
    scores = {paragraph: likeness(seed, snapshot.allocator.vectors[paragraph]) for paragraph in paragraphs}
    return sorted((one for one in scores if scores[one] > least), key=lambda one: -scores[one])


def _of_its_weeks(section: Section, snapshot: Snapshot, least: float = -1) -> list[Paragraph]:
    return _closest(
        [one for one in snapshot.allocator.dated if set(one.weeks) & set(section.weeks)], section, snapshot, least
    )


def _allocated(section: Section, snapshot: Snapshot) -> list[Paragraph]:
    if not (own := snapshot.allocator.allocate(snapshot.plan).get(section.title)):
        return _of_its_weeks(section, snapshot) or _closest(snapshot.allocator.pool, section, snapshot)
    # Each week's best, then each week's second best: no week is crowded out.
    weeks = dict.fromkeys(paragraph.week for paragraph in own)
    by_week = [_closest([one for one in own if one.week == week], section, snapshot) for week in weeks]
    in_turn = [paragraph for rank in zip_longest(*by_week) for paragraph in rank if paragraph]
    # A paragraph may serve two missions, and a search for it would cost more than sending it.
    documents = _closest(snapshot.allocator.undated, section, snapshot, RELATED_DOCUMENT)
    return in_turn + _of_its_weeks(section, snapshot, RELATED_NOTE) + documents


def _mission_openings(section: Section, snapshot: Snapshot) -> list[Paragraph]:
    groups = {} if snapshot.allocator.undated else snapshot.allocator.allocate(snapshot.plan)
    return [paragraph for group in groups.values() for paragraph in group[:2]]


def _week_at(position: int, dated: list[Paragraph]) -> list[Paragraph]:
    return [paragraph for paragraph in dated if paragraph.weeks == dated[position].weeks]


def _lists_aims(paragraph: Paragraph) -> bool:
    return bool(
        re.search(r"(?i)objectif|mission|attendu|livrable|\bbut\b|goal", f"{paragraph.heading} {paragraph.text}")
    )


PARAGRAPHS: dict[str, Callable[[Section, Snapshot], list[Paragraph]]] = {
    "allocated": _allocated,
    "mission_openings": _mission_openings,
    "cued": lambda section, snapshot: snapshot.allocator.cued(snapshot.specs[section.kind]),
    "best_cued": lambda section, snapshot: snapshot.allocator.cued(snapshot.specs[section.kind])[:3],
    "undated": lambda _, snapshot: snapshot.allocator.undated,
    "aims": lambda _, snapshot: [
        one for one in snapshot.allocator.undated if one.role is FileRole.SUBJECT and _lists_aims(one)
    ],
    "first_undated": lambda _, snapshot: snapshot.allocator.undated[:3],
    "first_week": lambda _, snapshot: _week_at(0, snapshot.allocator.dated),
    "last_week": lambda _, snapshot: _week_at(-1, snapshot.allocator.dated),
    "tables": lambda _, snapshot: [
        one for one in snapshot.allocator.pool if any(line.cells or line.code for line in one.lines)
    ],
}


def _introduced(names: list[str], corpus: Corpus, size: int) -> list[str]:
    """Give each name with the sentence that first has it, which tends to say who or what it is."""
    first = {name: next((one.text for one in corpus.statements if name in one.text), "") for name in names}
    starts = {name: text.rfind(" ", 0, max(0, text.find(name) - size // 2)) + 1 for name, text in first.items()}
    return [f"{name} : {clip(text[starts[name] :], size)}" for name, text in first.items()]


def _people(snapshot: Snapshot) -> list[str]:
    people = [topic.name for topic in snapshot.notes.topics.names if topic.kind == "person"]
    full = [name for name in people if not any(name in other.split() for other in people if other != name)]
    return _introduced(full[:12], snapshot.corpus, 160)


def _outcomes(snapshot: Snapshot, size: int) -> list[str]:
    """Recall each mission's results against its aim, then its last figures, limits and lessons."""
    lines = []
    for part in (part for part in snapshot.report.top_parts if part.kind == Kind.MISSION):
        cited = [one for one in claims(snapshot.report, part) if one.keys and not one.is_drawn]
        told = [
            f"{one.text} {cite(one.keys)}"
            for one in cited
            if OUTCOME.search(one.text) or snapshot.specs[Kind.SKILLS].count_cues(one.text)
        ]
        ranked = sorted(told, key=lambda text: len(set(HEADLINE.findall(text))))[::-1]
        kept = {text for text, total in zip(ranked, accumulate(map(len, ranked)), strict=True) if total <= size}
        lines.append(f"Déjà écrit dans « {part.title} » : {' '.join(text for text in told if text in kept)}")
    return lines


Recall = Callable[[Section, Snapshot], list[str]]


def _written(kind: Kind) -> Recall:
    def recall(section: Section, snapshot: Snapshot) -> list[str]:
        part = snapshot.report.of_kind(kind)
        return [f"{part.title} : {without_citations(snapshot.report.body(part))}"] if part else []

    return recall


def _answers(section: Section, snapshot: Snapshot) -> list[str]:
    """Give those that were asked for this section, then those that were asked for none."""
    homes = {one: home.title if (home := snapshot.home_of(one)) else "" for one in snapshot.answers}
    wanted = [one for title in (section.title, "") for one in homes if homes[one] == title]
    return [f"{cite([complements.KEY])} ({one.question or one.topic}) {one.text}" for one in wanted]


def _said(section: Section, snapshot: Snapshot) -> list[str]:
    """Recall the other parts by their headings, their figures and the terms that they have explained."""
    lines = []
    for top in (
        one for one in snapshot.report.top_parts if one.number and title_key(one.title) != title_key(section.title)
    ):
        told = [one.title for one in snapshot.report.parts if one.top is top and one.parent]
        told += [one.name for one in snapshot.report.figures(top)]
        told += re.findall(r"\*\*([^*\n]{2,30})\*\*", snapshot.report.body(top))
        lines += [clip(f"Déjà traité dans « {top.title} » : {' ; '.join(told)}", 500)] if told else []
    return lines


def _readings(section: Section, snapshot: Snapshot) -> list[str]:
    read = [
        one for one in snapshot.corpus.having(Role.READING) if not one.read_in or set(one.read_in) & set(section.weeks)
    ]
    return [f"Lecture : {cite([one.key])} {clip(one.text, 140)}" for one in read[:MOST_READINGS]]


RECALLS: dict[str, Recall] = {
    "complements": _answers,
    "said": _said,
    "readings": _readings,
    "web": lambda _, snapshot: [
        f"{cite([one.key])} {clip(one.text, 560)}" for one in snapshot.corpus.having(Role.WEB)[-6:]
    ],
    "terms": lambda _, snapshot: _introduced(
        glossary_terms(snapshot.report.text, snapshot.corpus)[:40], snapshot.corpus, 90
    ),
    "people": lambda _, snapshot: _people(snapshot),
    "outcomes": lambda _, snapshot: _outcomes(snapshot, 900),
    "brief_outcomes": lambda _, snapshot: _outcomes(snapshot, 600),
    **{kind: _written(kind) for kind in Kind},
}


def paragraphs_for(section: Section, snapshot: Snapshot) -> list[Paragraph]:
    """Return the paragraphs that the section draws on, first those to keep if there is no room for all."""
    found = [one for name in snapshot.specs[section.kind].draws_on for one in PARAGRAPHS[name](section, snapshot)]
    found += [] if section.kind == Kind.MISSION else _of_its_weeks(section, snapshot)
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


def fact_sheet(snapshot: Snapshot) -> str:
    return " ; ".join(f"{name} = {value}" for name, value in snapshot.notes.facts.items())


def intentions(snapshot: Snapshot) -> list[str]:
    """Tell what holds for the whole report."""
    choices = snapshot.notes.stage.rapport
    told = {
        "Problématique": choices.problematique,
        "Pages demandées": choices.pages,
        "Première personne": choices.personne,
        "Genre de l'étudiant, pour les accords": choices.genre,
        "Préférences de l'étudiant, pour tout le rapport": " ; ".join(choices.preferences),
    }
    return [snapshot.notes.mask(f"{name} : {value}") for name, value in told.items() if value]


def _quoted(paragraph: Paragraph, section: Section, snapshot: Snapshot) -> str:
    """What another part has told is given only to be built on."""
    part = told_in(paragraph, snapshot)
    is_told = part and section.kind != Kind.CONCLUSION and title_key(part.title) != title_key(section.title)
    mark = f"(déjà dit en {part.name}) " if part and is_told else ""
    return f"{cite(keys_for(paragraph))} {mark}{paragraph.text}"


def _pictures(section: Section, snapshot: Snapshot) -> list[str]:
    return [
        f"Image de l'étudiant : {one.path}{f' (semaine {one.week})' if one.week else ''} "
        + clip(" / ".join(filter(None, [one.caption, one.around, one.text])), 250)
        for one in pictures_for(section, snapshot)
    ]


def dossier(section: Section, snapshot: Snapshot, room: int) -> str:
    """`room` is in characters."""
    spec, wanted, kept = snapshot.specs[section.kind], paragraphs_for(section, snapshot), set()
    recalls = [line for name in spec.recalls for line in RECALLS[name](section, snapshot)]
    recalled = "\n".join(recalls + (_pictures(section, snapshot) if spec.is_illustrated else []))[: room // 2]
    left = min(room - len(recalled), max(LEAST_CHARACTERS, CHARACTERS_PER_WORD_ASKED * section.words))
    for paragraph in wanted:
        if len(paragraph.text) + CITATION_CHARACTERS <= left:
            kept.add(paragraph)
            left -= len(paragraph.text) + CITATION_CHARACTERS
    lines = [
        recalled,
        *(_quoted(one, section, snapshot) for one in dict.fromkeys(snapshot.notes.paragraphs) if one in kept),
    ]
    lines.append("\n".join(_corrections("\n".join(lines), snapshot.corpus))[: room // 3])
    if section.kind == Kind.MISSION and len(kept) < len(wanted):
        lines.append(prompt("replies/left_out", count=len(wanted) - len(kept)))
    text = "\n".join(filter(None, lines)) or prompt("replies/no_evidence")
    may_draw = spec.is_illustrated and section.words >= LEAST_ILLUSTRATED and room >= 4 * LEAST_CHARACTERS
    drawing = skill[1] if may_draw and (skill := find_skill(FIGURE_SKILL)) else ""
    return "\n".join(filter(None, [spec.guidance, drawing, as_data(text)]))


def shortfall(title: str, snapshot: Snapshot) -> str:
    """Tell the writer of a part that is far below its length what it could still draw on."""
    length = next(
        (one for one in snapshot.lengths if title_key(one.title) == title_key(title) and one.is_far_below), None
    )
    if not length:
        return ""
    unused = [
        one for one in snapshot.allocator.allocate(snapshot.plan).get(length.title, []) if not told_in(one, snapshot)
    ]
    listed = "\n".join(f"{cite(keys_for(one))} {clip(one.text, 200)}" for one in unused[:MOST_READINGS])
    advice = prompt("replies/unused_notes", notes=as_data(listed)) if unused else prompt("replies/no_more_notes")
    return f"{prompt('replies/short', words=length.words, aim=length.aim_words)} {advice}"
