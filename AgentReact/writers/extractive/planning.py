"""A plan from the notes alone: the missions that a subject sheet lists or, without one, the subjects that recur."""

import re
from collections import Counter

from AgentReact.evidence.allocation import Allocator, word_count
from AgentReact.evidence.snapshot import Desk
from AgentReact.report.kinds import Kind, kind_of, title_key, usual_title
from AgentReact.report.plan import Plan, Section
from AgentReact.writers.extractive.phrases import Phrases, capitalised
from RAG.language.names import has_odd_shape
from RAG.language.terms import terms
from RAG.language.text import clip, fold, sentences, stems
from RAG.language.topics import noun_phrases
from RAG.weeks.paragraphs import Paragraph

WORDS_PER_MISSION = 1_000
MOST_MISSIONS = 6
THIN_NOTES = 1_200  # words
MISSIONS_HEADING = re.compile(r"\b(?:missions?|objectifs?|taches|travail (?:demande|a realiser)|objectives|tasks)\b")
NUMBERED_MISSION = re.compile(r"(?i)(?:mission|axe|objectif|lot) (?:n° ?)?\d ?[:.–-] ?(.{8,})")
BEFORE = [Kind.THANKS, Kind.INTRODUCTION, Kind.COMPANY]
AFTER = [
    Kind.DIFFICULTIES,
    Kind.SKILLS,
    Kind.RESPONSIBILITY,
    Kind.ASSESSMENT,
    Kind.CONCLUSION,
    Kind.SUMMARY,
    Kind.ABSTRACT,
    Kind.GLOSSARY,
]


def stated_missions(desk: Desk) -> list[tuple[str, Paragraph]]:
    """The items listed under `Missions` in an undated file or in the first week."""
    material = desk.material
    for paragraph in material.undated + [one for one in material.dated if one.weeks == material.dated[0].weeks]:
        lines = paragraph.lines
        items = [match[1] for line in lines if (match := NUMBERED_MISSION.match(line.text))]
        introduced = [line.text for line in lines if not line.item and line.text.endswith(":")]
        if len(items) < 2 and MISSIONS_HEADING.search(fold(" ".join([paragraph.heading, *introduced]))):
            items = [line.text for line in lines if line.item]
        if 2 <= len(items) <= MOST_MISSIONS and not (paragraph.weeks and "semaine" in fold(" ".join(introduced))):
            return [(item, paragraph) for item in items]
    return []


def _mission_title(item: str) -> str:
    clauses = re.split(r" ?[,;:(] ?", sentences(item)[0].rstrip("."))
    main = next((clause for clause in clauses if not re.match(r"(?:si|en|dans|selon|if) ", fold(clause))), clauses[0])
    if len(main) > 70:
        main = re.split(r" (?:dans|pour|afin|avec|sans|en vue|demandée?s?|qui) ", main)[0]
    return capitalised(clip(main, 90))


def key_phrases(group: list[Paragraph], desk: Desk, count: int, avoid: str = "") -> list[str]:
    """The tools and noun phrases that tell this group of paragraphs from the rest of the notes."""
    topics = desk.notes.topics
    text = "\n".join(line.text for paragraph in group for line in paragraph.lines if not line.code)
    here = Counter(" ".join(stems(phrase)) for sentence in sentences(text) for phrase in noun_phrases(sentence))
    scores = {
        topic.name: here[topic.key] ** 2 / (topic.mentions + 1) * (3 if " " in topic.name else 1)
        for topic in topics.subjects
        if here[topic.key] > (0 if " " in topic.name else 2) and topic.mentions > 1
    }
    for topic in topics.names:
        # A plain capitalised word may be a person or a town that we took for a tool.
        is_distinctive = len(topic.name) > 2 and (has_odd_shape(topic.name) or " " in topic.name)
        if topic.kind == "tool" and is_distinctive and (mentions := text.count(topic.name)) > 1:
            scores[topic.name] = 0.8 * min(mentions, topic.mentions) ** 2 / (topic.mentions + 1)
    chosen: list[str] = []
    for phrase in sorted(scores, key=lambda phrase: -scores[phrase]):
        if len(chosen) < count and not terms(phrase) & terms(" ".join([avoid, *chosen])):
            chosen.append(phrase)
    return chosen


def _cohesion(name: str, holders: set[Paragraph], material: Allocator) -> float:
    """How much the paragraphs that name a subject have in common besides it."""
    counts = Counter(term for paragraph in holders for term in material.vectors[paragraph] if term not in terms(name))
    return (
        sum(count * (count - 1) / material.counts[term] for term, count in sorted(counts.items()))
        / (len(holders) or 1) ** 0.5
    )


def _recurring_subjects(desk: Desk, count: int, phrases: Phrases) -> Plan:
    """Start from subjects that hold together and seldom meet, gather paragraphs around them, and name each group."""
    material, topics = desk.material, desk.notes.topics
    holders = {
        topic.name: {
            paragraph for paragraph in material.pool if terms(topic.name) <= material.vectors[paragraph].keys()
        }
        for topic in topics.subjects[:120]
        if terms(topic.name)
    }
    seeds: dict[str, set[Paragraph]] = {}
    for name in sorted(holders, key=lambda name: -_cohesion(name, holders[name], material)):
        own = holders[name]
        is_new = all(len(own & others) <= len(own) / 3 for others in seeds.values())
        if len(seeds) < count and is_new and 2 < len(own) < len(material.pool) / 2:
            seeds[name] = own
    if len(seeds) < 2:
        return [Section(phrases("work"))]
    groups = material.allocate([Section(f"({seed})") for seed in seeds])
    plan = []
    for seed, group in zip(seeds, groups.values(), strict=True):
        subjects = [seed, *key_phrases(group, desk, 4, avoid=seed)]
        title = capitalised(phrases.listed(subjects[:2]))
        plan.append(
            Section(title if kind_of(title) == Kind.MISSION else f"{phrases('work')} : {title}", subjects=subjects)
        )
    return plan


def _missions(desk: Desk, phrases: Phrases) -> Plan:
    material = desk.material
    plan = [
        Section(_mission_title(item), subjects=list(dict.fromkeys(noun_phrases(item)))[:6])
        for item, _ in stated_missions(desk)
    ]
    plan = list({title_key(section.title): section for section in plan if section.kind == Kind.MISSION}.values())
    if len(plan) < 2:
        plan = _recurring_subjects(
            desk, min(MOST_MISSIONS, word_count(material.pool) // WORDS_PER_MISSION + 1), phrases
        )
    groups = material.allocate(plan)
    filled = [
        Section(section.title, sorted({week for paragraph in group for week in paragraph.weeks}), section.subjects)
        for section in plan
        if (group := groups[section.title])
    ]
    return (
        filled
        if stated_missions(desk)
        else sorted(filled, key=lambda section: sum(section.weeks) / (len(section.weeks) or 1))
    )


def make_plan(desk: Desk, phrases: Phrases) -> Plan:
    missions = _missions(desk, phrases)
    if imposed := [Section(title) for title in desk.notes.stage.get("rapport", "plan_impose")]:
        open_ones = [section for section in imposed if section.kind == Kind.MISSION]
        if not open_ones:
            at = next((index for index, section in enumerate(imposed) if section.kind in AFTER), len(imposed))
            return imposed[:at] + missions + imposed[at:]
        # The work goes under the imposed title that speaks of it.
        work = next(
            (one for one in open_ones if re.search(r"mission|trava|activit|realis|tache|work", fold(one.title))),
            open_ones[0],
        )
        return [Section(one.title, list(desk.notes.journal.weeks)) if one is work else one for one in imposed]
    left_out = [Kind.DIFFICULTIES] * (word_count(desk.material.pool) < THIN_NOTES) + [Kind.ABSTRACT] * (
        desk.language == "en"
    )

    def frame(kinds: list[Kind]) -> Plan:
        wanted = [kind for kind in kinds if kind not in left_out]
        stage = desk.notes.stage
        return [
            Section(usual_title(kind, desk.language))
            for kind in wanted
            if not stage.has("export", kind) or stage.get("export", kind)
        ]

    return frame(BEFORE) + missions + frame(AFTER)
