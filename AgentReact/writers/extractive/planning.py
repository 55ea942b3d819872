"""A plan from the notes alone: the missions that a subject sheet lists or, without one, the subjects that recur."""

import re
from collections import Counter
from collections.abc import Iterable
from statistics import mean

from AgentReact.evidence.allocation import Allocator, word_count
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.kinds import Kind, Kinds
from AgentReact.report.plan.sections import Plan, Section
from AgentReact.report.titles import title_key
from AgentReact.writers.extractive.headings import heading_for
from AgentReact.writers.extractive.numbered_lists import numbered_lists
from AgentReact.writers.extractive.phrases import Phrases
from AgentReact.writers.extractive.sentences import usable_sentences
from AgentReact.writers.extractive.themes import tells_the_work
from RAG.language.names import has_odd_shape, is_common
from RAG.language.terms import terms
from RAG.language.text import capitalised, fold, sentences, stems, words
from RAG.language.topics import noun_phrases
from RAG.sources.roles import FileRole
from RAG.weeks.paragraphs import Paragraph

WORDS_PER_MISSION = 1_000
MOST_MISSIONS = 6
SHORTEST_TITLE, LONGEST_TITLE = 25, 75  # characters
TELLING_GROUP = 6  # paragraphs: among so many, a mission that was done is named
FEW_SENTENCES = 20  # So few have no main subject.
MISSIONS_HEADING = re.compile(
    r"\b(?:missions?|objectifs?|taches|objectives|tasks"
    # With no participle or infinitive, the activities may be the company's.
    r"|(?:travail|travaux|activites) (?:demandes?|\w{3,}(?:ees|ue?s?)|a \w+er|du stag\w+))\b"
)
NUMBERED_MISSION = re.compile(r"(?i)(?:mission|axe|objectif|lot) (?:n° ?)?\d ?[:.–-] ?(.{8,})")


def _listed_apart(sheets: list[Paragraph]) -> list[tuple[str, Paragraph]]:
    """In Word, a list whose numbers were typed is as many paragraphs."""
    homes = [(line, paragraph) for paragraph in sheets for line in paragraph.lines]
    for items in numbered_lists([line for line, _ in homes]):
        first = min(items)
        above = f"{homes[first][1].heading} {homes[first - 1][0].text if first else ''}"
        if MISSIONS_HEADING.search(fold(above)) and 2 <= len(items) <= MOST_MISSIONS:
            return [(title, homes[at][1]) for at, title in items.items()]
    return []


def stated_missions(allocator: Allocator) -> list[tuple[str, Paragraph]]:
    """Find the items listed under `Missions` in an undated file or in the first week."""
    sheets = [one for one in allocator.undated if one.role is not FileRole.REFERENCE]
    for paragraph in sheets + [one for one in allocator.dated if one.weeks == allocator.dated[0].weeks]:
        lines = paragraph.lines
        items = [match[1] for line in lines if (match := NUMBERED_MISSION.match(line.text))]
        introduced = [
            line.text for line in lines if not line.item and (line.text.endswith(":") or " " not in line.text)
        ]
        if len(items) < 2 and MISSIONS_HEADING.search(fold(" ".join([paragraph.heading, *introduced]))):
            items = [line.text for line in lines if line.item]
        if 2 <= len(items) <= MOST_MISSIONS and not (paragraph.weeks and "semaine" in fold(" ".join(introduced))):
            return [(item, paragraph) for item in items]
    return _listed_apart(sheets)


def _mission(title: str, subjects: Iterable[str] = ()) -> Section:
    return Section(title=title, kind=Kind.MISSION, subjects=tuple(subjects))


def mission_title(item: str) -> str:
    """Keep its main clause, cut between two phrases and never inside one."""
    whole = sentences(item)[0].rstrip(".")
    clauses = re.split(r" ?[,;(] ?| : (?!.{,60}$)", whole)
    main = next((clause for clause in clauses if not re.match(r"(?:si|en|dans|selon|if) ", fold(clause))), clauses[0])
    breaks = re.finditer(r" (?:dans|pour|afin|avec|sans|en vue|demandée?s?|qui|et) ", main)
    ends = [match.start() for match in breaks if SHORTEST_TITLE <= match.start() <= LONGEST_TITLE]
    title = main[: ends[-1]] if len(main) > LONGEST_TITLE and ends else main
    return capitalised(re.sub(r" (?:et|ou|de|and)$", "", title))


def key_phrases(group: list[Paragraph], snapshot: Snapshot, count: int, avoid: str = "") -> list[str]:
    """Find the tools and noun phrases that tell this group of paragraphs from the rest of the notes."""
    topics = snapshot.notes.topics
    text = "\n".join(line.text for paragraph in group for line in paragraph.lines if not line.code)
    here = Counter(" ".join(stems(phrase)) for sentence in sentences(text) for phrase in noun_phrases(sentence))
    scores = {
        topic.name: here[topic.key] ** 2 / (topic.mentions + 1) * (3 if " " in topic.name else 1)
        for topic in topics.subjects
        if here[topic.key] > (0 if " " in topic.name else 2)
        and topic.mentions > 1
        and all(map(is_common, words(topic.name)))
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


def _cohesion(name: str, holders: set[Paragraph], allocator: Allocator) -> float:
    """How much the paragraphs that name a subject have in common besides it."""
    counts = Counter(term for paragraph in holders for term in allocator.vectors[paragraph] if term not in terms(name))
    return (
        sum(count * (count - 1) / allocator.counts[term] for term, count in sorted(counts.items()))
        / (len(holders) or 1) ** 0.5
    )


def _recurring_subjects(snapshot: Snapshot, count: int) -> Plan:
    """Start from subjects that hold together and seldom meet, gather paragraphs around them, and name each group."""
    allocator, topics = snapshot.allocator, snapshot.notes.topics
    wanted = {topic.name: terms(topic.name) for topic in topics.subjects[:120] if terms(topic.name)}
    vectors = allocator.vectors
    holders = {name: {one for one in allocator.pool if own <= vectors[one].keys()} for name, own in wanted.items()}
    seeds: dict[str, set[Paragraph]] = {}
    for name in sorted(holders, key=lambda name: -_cohesion(name, holders[name], allocator)):
        own = holders[name]
        is_new = all(len(own & others) <= len(own) / 3 for others in seeds.values())
        if len(seeds) < count and is_new and 2 < len(own) < len(allocator.pool) / 2:
            seeds[name] = own
    groups, usable = (
        allocator.allocate([_mission(f"({seed})") for seed in seeds]),
        usable_sentences(snapshot.notes, allocator.encoders),
    )
    plan, unnamed, say = list[Section](), list[str](), Phrases(snapshot.language)
    for seed, group in zip(seeds, groups.values(), strict=True):
        told = [sentence for paragraph in group for sentence in usable[paragraph] if sentence.worth]
        subjects = [seed, *key_phrases(group, snapshot, 4, avoid=seed)]
        if len(seeds) > 1 and (title := heading_for(told, snapshot, [section.title for section in plan])):
            plan.append(_mission(title, subjects))
        else:
            unnamed += subjects
    if plan:
        return [*plan, _mission(say("other_work"), unnamed)] if unnamed else plan
    told = [sentence for paragraph in allocator.pool for sentence in usable[paragraph] if sentence.worth]
    return [_mission((len(told) > FEW_SENTENCES and heading_for(told, snapshot, [])) or say("work"))]


def asked_missions(allocator: Allocator) -> Plan:
    plan = [
        _mission(mission_title(item), list(dict.fromkeys(noun_phrases(item)))[:6])
        for item, _ in stated_missions(allocator)
    ]
    return list({title_key(section.title): section for section in plan}.values())


def _described_by(mission: Section) -> list[str]:
    return [mission.title, *mission.subjects]


def _is_told(mission: Section, group: list[Paragraph]) -> bool:
    own = terms(" ".join(_described_by(mission)))
    return len(group) < TELLING_GROUP or sum(bool(own & terms(one.text)) for one in group) > 1


def told_missions(snapshot: Snapshot) -> Plan:
    """A mission that was asked for may never have been done: its title must not stand over other work."""
    asked = asked_missions(snapshot.allocator)
    groups = snapshot.allocator.allocate(asked)
    told = [one for one in asked if _is_told(one, groups[one.title])]
    others = [name for one in asked if one not in told for name in _described_by(one)]
    return [*told, _mission(Phrases(snapshot.language)("other_work"), others)] if told and others else asked


def _missions(snapshot: Snapshot) -> Plan:
    allocator = snapshot.allocator
    plan = stated = told_missions(snapshot)
    if len(plan) < 2:
        plan = _recurring_subjects(snapshot, min(MOST_MISSIONS, word_count(allocator.pool) // WORDS_PER_MISSION + 1))
    groups = allocator.allocate(plan)
    weeks = {title: tuple(sorted({week for one in group for week in one.weeks})) for title, group in groups.items()}
    filled = [one.model_copy(update={"weeks": weeks[one.title]}) for one in plan if groups[one.title]]
    last = Phrases(snapshot.language)("other_work")
    return filled if stated else sorted(filled, key=lambda one: (one.title == last, mean(one.weeks or [0])))


def _in_imposed_plan(missions: Plan, snapshot: Snapshot) -> Plan:
    imposed = [
        Section(title=title, kind=Kinds(snapshot.specs).of(title).kind)
        for title in snapshot.notes.stage.rapport.plan_impose
    ]
    if not (open_ones := [section for section in imposed if section.kind == Kind.MISSION]):
        at = next(
            (index for index, one in enumerate(imposed) if snapshot.specs[one.kind].place == "after"), len(imposed)
        )
        return imposed[:at] + missions + imposed[at:]
    work = open_ones[tells_the_work([one.title for one in open_ones], snapshot.allocator.encoders)]
    return [one.model_copy(update={"weeks": tuple(snapshot.corpus.weeks)}) if one is work else one for one in imposed]


def _usual(place: str, snapshot: Snapshot) -> Plan:
    # Difficulties are told in their missions: taken out, they leave holes.
    left_out = {Kind.DIFFICULTIES: True, Kind.ABSTRACT: snapshot.language == "en"}
    return [
        Section(title=spec.titles[snapshot.language], kind=kind)
        for kind, spec in snapshot.specs.items()
        if spec.place == place and not left_out.get(kind) and snapshot.notes.stage.export.shows(kind)
    ]


def make_plan(snapshot: Snapshot) -> Plan:
    return framed(_missions(snapshot), snapshot)


def framed(missions: Plan, snapshot: Snapshot) -> Plan:
    """Put the school's parts, or the usual ones, around them."""
    if snapshot.notes.stage.rapport.plan_impose:
        return _in_imposed_plan(missions, snapshot)
    return _usual("before", snapshot) + missions + _usual("after", snapshot)


def stated_problem(snapshot: Snapshot) -> str:
    """Code makes none up: it is the student's, or else one that their subject sheet or their notes state."""
    own = (one for one in snapshot.notes.paragraphs if one.role in (FileRole.SUBJECT, FileRole.JOURNAL))
    texts = (f"{one.heading.rpartition('› ')[2]} : {one.text}" for one in own)
    stated = [
        match[1]
        for text in texts
        if (match := re.search(r"(?i)probl[ée]matique[^:.\n]{0,25}:\W*([^\n|?]{15,300}\?)", text))
    ]
    return snapshot.notes.stage.rapport.problematique or (stated[-1] if stated else "")
