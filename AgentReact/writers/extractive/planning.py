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
from AgentReact.writers.extractive.themes import work_title_index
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
SIDE_CLAUSE_OPENINGS = ("si ", "en ", "dans ", "selon ", "if ")
MISSIONS_HEADING = re.compile(
    r"\b(?:missions?|objectifs?|taches|objectives|tasks"
    # With no participle or infinitive, the activities may be the company's.
    r"|(?:travail|travaux|activites) (?:demandes?|\w{3,}(?:ees|ue?s?)|a \w+er|du stag\w+))\b"
)
NUMBERED_MISSION = re.compile(r"(?i)(?:mission|axe|objectif|lot) (?:n° ?)?\d ?[:.–-] ?(.{8,})")  # `Mission 1 : …`


def _hand_numbered_missions(sheets: list[Paragraph]) -> list[tuple[str, Paragraph]]:
    """Find a list of missions whose numbers were typed. In Word, each of its items is a paragraph."""
    lines = [(line, paragraph) for paragraph in sheets for line in paragraph.lines]
    for items in numbered_lists([line for line, _ in lines]):
        first = min(items)
        above = f"{lines[first][1].heading} {lines[first - 1][0].text if first else ''}"
        if MISSIONS_HEADING.search(fold(above)) and 2 <= len(items) <= MOST_MISSIONS:
            return [(title, lines[index][1]) for index, title in items.items()]
    return []


def stated_missions(allocator: Allocator) -> list[tuple[str, Paragraph]]:
    """Find the items listed under `Missions` in an undated file or in the first week."""
    sheets = [paragraph for paragraph in allocator.undated if paragraph.role is not FileRole.REFERENCE]
    first_week = [paragraph for paragraph in allocator.dated if paragraph.weeks == allocator.dated[0].weeks]
    for paragraph in sheets + first_week:
        lines = paragraph.lines
        items = [match[1] for line in lines if (match := NUMBERED_MISSION.match(line.text))]
        introduced = [
            line.text for line in lines if not line.item and (line.text.endswith(":") or " " not in line.text)
        ]
        if len(items) < 2 and MISSIONS_HEADING.search(fold(" ".join([paragraph.heading, *introduced]))):
            items = [line.text for line in lines if line.item]
        if 2 <= len(items) <= MOST_MISSIONS and not (paragraph.weeks and "semaine" in fold(" ".join(introduced))):
            return [(item, paragraph) for item in items]
    return _hand_numbered_missions(sheets)


def _mission(title: str, subjects: Iterable[str] = ()) -> Section:
    return Section(title=title, kind=Kind.MISSION, subjects=tuple(subjects))


def mission_title(item: str) -> str:
    """Make a title of a listed mission's main clause, cut between two phrases and never inside one."""
    whole = sentences(item)[0].rstrip(".")
    clauses = re.split(r" ?[,;(] ?| : (?!.{,60}$)", whole)
    main = next((clause for clause in clauses if not fold(clause).startswith(SIDE_CLAUSE_OPENINGS)), clauses[0])
    breaks = re.finditer(r" (?:dans|pour|afin|avec|sans|en vue|demandée?s?|qui|et) ", main)
    ends = [match.start() for match in breaks if SHORTEST_TITLE <= match.start() <= LONGEST_TITLE]
    title = main[: ends[-1]] if len(main) > LONGEST_TITLE and ends else main
    return capitalised(re.sub(r" (?:et|ou|de|and)$", "", title))


def key_phrases(group: list[Paragraph], snapshot: Snapshot, count: int, avoid: str = "") -> list[str]:
    """Find the tools and noun phrases that tell this group of paragraphs from the rest of the notes."""
    topics = snapshot.notes.topics
    text = "\n".join(line.text for paragraph in group for line in paragraph.lines if not line.code)
    counts = Counter(" ".join(stems(phrase)) for sentence in sentences(text) for phrase in noun_phrases(sentence))
    scores = {}
    for topic in topics.subjects:
        is_phrase = " " in topic.name
        recurs = counts[topic.key] > (0 if is_phrase else 2) and topic.mentions > 1
        if recurs and all(map(is_common, words(topic.name))):
            scores[topic.name] = counts[topic.key] ** 2 / (topic.mentions + 1) * (3 if is_phrase else 1)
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
    """Measure how much the paragraphs that name a subject have in common besides it."""
    counts = Counter(term for paragraph in holders for term in allocator.vectors[paragraph] if term not in terms(name))
    shared = sum(count * (count - 1) / allocator.counts[term] for term, count in sorted(counts.items()))
    return shared / (len(holders) or 1) ** 0.5


def _seed_subjects(snapshot: Snapshot, count: int) -> list[str]:
    """Choose up to `count` subjects whose paragraphs hold together, and seldom name another of them."""
    allocator = snapshot.allocator
    holders = {}
    for topic in snapshot.notes.topics.subjects[:120]:
        if wanted := terms(topic.name):
            holders[topic.name] = {
                paragraph for paragraph in allocator.pool if wanted <= allocator.vectors[paragraph].keys()
            }
    seeds: list[str] = []
    for name in sorted(holders, key=lambda name: -_cohesion(name, holders[name], allocator)):
        group = holders[name]
        is_new = all(len(group & holders[seed]) <= len(group) / 3 for seed in seeds)
        if len(seeds) < count and is_new and 2 < len(group) < len(allocator.pool) / 2:
            seeds.append(name)
    return seeds


def _recurring_subjects(snapshot: Snapshot, count: int) -> Plan:
    """Make missions by gathering paragraphs around recurring subjects, and naming each group."""
    allocator = snapshot.allocator
    seeds = _seed_subjects(snapshot, count)
    groups = allocator.allocate([_mission(f"({seed})") for seed in seeds])
    usable = usable_sentences(snapshot.notes, allocator.encoders)
    say = Phrases(snapshot.language)
    plan: Plan = []
    unnamed: list[str] = []
    for seed, group in zip(seeds, groups.values(), strict=True):
        kept = [sentence for paragraph in group for sentence in usable[paragraph] if sentence.worth]
        subjects = [seed, *key_phrases(group, snapshot, 4, avoid=seed)]
        if len(seeds) > 1 and (title := heading_for(kept, snapshot, [section.title for section in plan])):
            plan.append(_mission(title, subjects))
        else:
            unnamed += subjects
    if plan:
        return [*plan, _mission(say("other_work"), unnamed)] if unnamed else plan
    kept = [sentence for paragraph in allocator.pool for sentence in usable[paragraph] if sentence.worth]
    title = heading_for(kept, snapshot, []) if len(kept) > FEW_SENTENCES else ""
    return [_mission(title or say("work"))]


def asked_missions(allocator: Allocator) -> Plan:
    """Make a section of each mission that the notes list."""
    plan = [
        _mission(mission_title(item), list(dict.fromkeys(noun_phrases(item)))[:6])
        for item, _ in stated_missions(allocator)
    ]
    return list({title_key(section.title): section for section in plan}.values())


def _described_by(mission: Section) -> list[str]:
    return [mission.title, *mission.subjects]


def _was_done(mission: Section, group: list[Paragraph]) -> bool:
    mission_terms = terms(" ".join(_described_by(mission)))
    return len(group) < TELLING_GROUP or sum(bool(mission_terms & terms(paragraph.text)) for paragraph in group) > 1


def done_missions(snapshot: Snapshot) -> Plan:
    """Return the asked missions, with one section of other work in the place of those that were never done."""
    asked = asked_missions(snapshot.allocator)
    groups = snapshot.allocator.allocate(asked)
    done = [mission for mission in asked if _was_done(mission, groups[mission.title])]
    others = [name for mission in asked if mission not in done for name in _described_by(mission)]
    return [*done, _mission(Phrases(snapshot.language)("other_work"), others)] if done and others else asked


def _missions(snapshot: Snapshot) -> Plan:
    """Return the plan's missions with their weeks: in the stated order if there is one, or else by date."""
    allocator = snapshot.allocator
    plan = stated = done_missions(snapshot)
    if len(plan) < 2:
        plan = _recurring_subjects(snapshot, min(MOST_MISSIONS, word_count(allocator.pool) // WORDS_PER_MISSION + 1))
    groups = allocator.allocate(plan)
    missions = []
    for mission in plan:
        if group := groups[mission.title]:
            weeks = sorted({week for paragraph in group for week in paragraph.weeks})
            missions.append(mission.model_copy(update={"weeks": tuple(weeks)}))
    if stated:
        return missions
    other_work = Phrases(snapshot.language)("other_work")
    return sorted(missions, key=lambda mission: (mission.title == other_work, mean(mission.weeks or [0])))


def _in_imposed_plan(missions: Plan, snapshot: Snapshot) -> Plan:
    """Give all the weeks to the school's title that tells the work. If it has no such title, insert the missions."""
    imposed = [
        Section(title=title, kind=Kinds(snapshot.specs).of(title).kind)
        for title in snapshot.notes.stage.rapport.plan_impose
    ]
    candidates = [section for section in imposed if section.kind == Kind.MISSION]
    if not candidates:
        places = [snapshot.specs[section.kind].place for section in imposed]
        index = places.index("after") if "after" in places else len(imposed)
        return imposed[:index] + missions + imposed[index:]
    work = candidates[work_title_index([section.title for section in candidates], snapshot.allocator.encoders)]
    with_weeks = work.model_copy(update={"weeks": tuple(snapshot.corpus.weeks)})
    return [with_weeks if section is work else section for section in imposed]


def _usual_sections(place: str, snapshot: Snapshot) -> Plan:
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
    """Put the school's sections, or the usual ones, around the missions."""
    if snapshot.notes.stage.rapport.plan_impose:
        return _in_imposed_plan(missions, snapshot)
    return _usual_sections("before", snapshot) + missions + _usual_sections("after", snapshot)


def stated_problem(snapshot: Snapshot) -> str:
    """Return the problem from `stage.toml`, or else the last that the subject sheet or the journal states."""
    stated = ""
    for paragraph in snapshot.notes.paragraphs:
        if paragraph.role in (FileRole.SUBJECT, FileRole.JOURNAL):
            text = f"{paragraph.heading.rpartition('› ')[2]} : {paragraph.text}"
            if match := re.search(r"(?i)probl[ée]matique[^:.\n]{0,25}:\W*([^\n|?]{15,300}\?)", text):
                stated = match[1]
    return snapshot.notes.stage.rapport.problematique or stated
