"""A talk made of the report's own sentences and figures, for when no capable model writes one."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby, zip_longest

from AgentReact.defence.questions import JuryQuestion
from AgentReact.defence.sentences import (
    NOTE_CALL,
    is_clear_alone,
    is_provisional,
    key_figure,
    spoken,
    stands_alone,
    tells_why,
    told_in,
)
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.interview.lacks import DECIDES, GIVES_A_REASON
from AgentReact.report.citations import gap
from AgentReact.report.claims import Claim
from AgentReact.report.figures.finding import Figure
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Part
from AgentReact.report.slides import MOST_WORDS, TITLES, WORDS_A_MINUTE, count_words
from RAG.language.negation import FIRM
from RAG.language.tense import is_past
from RAG.language.terms import terms
from RAG.language.text import fold

MOST_MISSIONS, MOST_BULLETS, SPARES = 3, 3, 3
SHORTEST_TITLE, LONGEST_TITLE, LONGEST_CAPTION, SHORTEST_LINE, KEY_WORDS = 6, 14, 10, 5, 3  # words
LEAST_SPOKEN = 45  # words, for a passage to be worth a slide
MOST_ROWS = 9
FRAMING = 5  # slides: the opening, the problem, the company, hindsight and the answer
HINDSIGHT = (Kind.ASSESSMENT, Kind.SKILLS, Kind.DIFFICULTIES)
# What follows these explains what came before, and takes nothing back.
EXPLAINS = re.compile(r" : |, (?:car|parce qu|ce qui|afin d|puisqu)")
VERB = re.compile(r"(?i)\b(?:est|sont|a|ont|j['’]\w+|je|nous|on|is|are|we|I)\b")
WORDS = {
    "fr": {
        "hello": "Bonjour. Je vous présente mon stage{where}.",
        "where": " chez {}",
        "problem": "Le point de départ",
        "hindsight": "Ce que je retiens",
        "answer": "Ma réponse",
        "lacks": "votre réponse à la problématique, en une phrase",
    },
    "en": {
        "hello": "Hello. I will tell you about my internship{where}.",
        "where": " at {}",
        "problem": "The starting point",
        "hindsight": "What I take from it",
        "answer": "My answer",
        "lacks": "your answer to the problem, in one sentence",
    },
}


@dataclass
class Passage:
    """What one slide draws on."""

    topic: str  # its title, if none of its sentences makes one
    told: list[Claim]
    figures: list[Figure] = field(default_factory=list)
    title: str = ""
    gap: str = ""
    opens_with_its_point: bool = False

    @property
    def size(self) -> int:
        return sum(count_words(one.text) for one in self.told)


def _head(text: str) -> str:
    head = EXPLAINS.split(text)[0].rstrip(". ;")
    is_a_clause = count_words(head) >= SHORTEST_TITLE and (is_past(head) or VERB.search(head))
    return (
        head
        if is_a_clause and head.count("(") == head.count(")") and head.count("«") == head.count("»")
        else text.rstrip(". ;")
    )


def _decides(text: str) -> bool:
    return bool(DECIDES.search(fold(text)) or FIRM.search(fold(text)))


def _weight(claim: Claim, passage: Passage) -> float:
    """A result or a decision comes first, then what is closest to the passage's subject."""
    said, folded = terms(claim.text), fold(claim.text)
    shared = sum(len(said & terms(one.text)) > 1 for one in passage.told) / len(passage.told)
    return (
        1.2 * bool(key_figure(claim.text))
        + _decides(claim.text)
        + 0.4 * bool(re.search(r"\d", folded))
        + shared
        + 0.4 * len(said & terms(passage.topic))
        + 0.3 * bool(claim.keys)
    )


def _cut(part: Part, count: int, snapshot: Snapshot) -> list[Passage]:
    """Cut a part into runs of whole paragraphs of about one size, at its headings where it can."""
    told, passages = told_in(part, snapshot), list[Passage]()
    each, done = sum(count_words(one.text) for one in told) / count, 0
    for before, claim in zip([None, *told], told, strict=False):
        due = each * (len(passages) - (0.35 if before and before.heading != claim.heading else 0))
        if not before or (before.paragraph != claim.paragraph and done >= due and len(passages) < count):
            passages.append(Passage(claim.heading, []))
        passages[-1].told.append(claim)
        done += count_words(claim.text)
    for figure in snapshot.report.figures(part) if passages else ():
        if figure.kind != "place" and sum(one.type == "tr" for one in figure.node.walk()) <= MOST_ROWS:
            next((one for one in reversed(passages) if one.told[0].line <= figure.line), passages[0]).figures.append(
                figure
            )
    return passages


def _whole(topic: str, kinds: tuple[Kind, ...], snapshot: Snapshot) -> Passage:
    passages = [one for part in snapshot.report.top_parts if part.kind in kinds for one in _cut(part, 1, snapshot)]
    told, figures = (
        [claim for one in passages for claim in one.told],
        [each for one in passages for each in one.figures],
    )
    return Passage(topic, told, figures, opens_with_its_point=kinds != (Kind.INTRODUCTION,))


def _passages(snapshot: Snapshot, minutes: int) -> list[Passage]:
    words, problem = WORDS[snapshot.language], snapshot.notes.stage.rapport.problematique
    sizes = {
        part: sum(count_words(one.text) for one in told_in(part, snapshot))
        for part in snapshot.report.top_parts
        if part.kind == Kind.MISSION
    }
    room = max(1, minutes - FRAMING + 1)
    missions = sorted(
        sorted(sizes, key=lambda part: -sizes[part])[: min(MOST_MISSIONS, room)], key=lambda part: part.start
    )
    counts = dict.fromkeys(missions, 1)
    while missions and sum(counts.values()) < room:
        fullest = max(missions, key=lambda part: sizes[part] / (counts[part] + 1))
        if sizes[fullest] / (counts[fullest] + 1) < LEAST_SPOKEN:
            break
        counts[fullest] += 1
    opening, answer = (
        _whole(words["problem"], (Kind.INTRODUCTION,), snapshot),
        _whole(words["answer"], (Kind.CONCLUSION,), snapshot),
    )
    opening.title = snapshot.notes.mask(problem) if count_words(problem) <= MOST_WORDS - LONGEST_CAPTION else ""
    answer.gap = "" if answer.told else gap(words["lacks"], snapshot.language)
    company = _whole(
        snapshot.notes.facts.get("entreprise") or snapshot.specs[Kind.COMPANY].titles[snapshot.language],
        (Kind.COMPANY,),
        snapshot,
    )
    middle = [one for part in missions for one in _cut(part, counts[part], snapshot)]
    found = [opening, company, *middle, _whole(words["hindsight"], HINDSIGHT, snapshot), answer]
    return [one for one in found if one.told or one.title or one.gap]


def _shares(passages: list[Passage], total: int) -> list[float]:
    """Each gets the same time, and what a short one cannot fill goes to the others."""
    shares = [0.0] * len(passages)
    for rank, at in enumerate(sorted(range(len(passages)), key=lambda at: passages[at].size)):
        shares[at] = min(passages[at].size, (total - sum(shares)) / (len(passages) - rank))
    return shares


def _said(passage: Passage, room: float) -> list[Claim]:
    """A sentence that leans on the one before comes with it."""
    told, chosen = passage.told, set[int]()
    for at in sorted(range(len(told)), key=lambda at: -_weight(told[at], passage) - (not at)):
        start = next((one for one in range(at, 0, -1) if stands_alone(told[one].text)), 0)
        if sum(count_words(told[one].text) for one in {*chosen, *range(start, at + 1)}) <= room:
            chosen.update(range(start, at + 1))
    return [told[at] for at in sorted(chosen)]


def _figure(figure: Figure, snapshot: Snapshot) -> str:
    if figure.kind == "picture":
        return f"![{figure.name}](<{figure.source}>)"
    start, end = figure.node.map or (0, 0)
    caption = f"{'Tableau' if figure.kind == 'table' else 'Figure'} : {figure.caption}\n\n" if figure.caption else ""
    return caption + "\n".join(
        line.strip() if figure.kind == "table" else line for line in snapshot.report.shown_lines[start:end]
    )


def _focus(passage: Passage, figure: Figure | None) -> list[Claim]:
    """One paragraph, so that the lines hold together: the one that leads to its figure, or the weightiest."""
    paragraphs = [list(group) for _, group in groupby(passage.told, lambda one: one.paragraph)]
    if figure and (before := [one for one in paragraphs if one[0].line <= figure.line]):
        return before[-1]
    if passage.opens_with_its_point:
        return [claim for one in paragraphs for claim in one][: 2 * MOST_BULLETS]

    def worth(paragraph: list[Claim]) -> float:
        weights = (
            _weight(one, passage) * (count_words(_head(one.text)) < MOST_WORDS / 1.6)
            for one in paragraph
            if is_clear_alone(one.text)
        )
        return sum(sorted(weights)[-MOST_BULLETS:])

    return max(paragraphs, key=worth, default=[])


def _lines(told: list[Claim], titled: Claim | None, room: int, passage: Passage) -> dict[int, str]:
    """Choose by their place those that fit. One that points back needs the one before it."""
    chosen = {told.index(titled): ""} if titled else {}
    for at in sorted(range(len(told)), key=lambda at: -_weight(told[at], passage) + 0.3 * at) * 2:
        follows = is_clear_alone(told[at].text) or (at - 1 in chosen and (bool(chosen[at - 1]) or len(chosen) == 1))
        text = next(
            (
                one
                for one in (told[at].text.rstrip(". ;"), _head(told[at].text))
                if SHORTEST_LINE <= count_words(one) <= room
            ),
            "",
        )
        if text and follows and at not in chosen and len(chosen) <= MOST_BULLETS:
            chosen[at], room = text, room - count_words(text)
    return {at: text for at, text in sorted(chosen.items()) if text}


def _aloud(claim: Claim, following: Claim | None) -> str:
    """One that a later citation covered in the report stays so: it may be reasoning, and not that source's."""
    is_covered = not claim.cites and following and following.keys == claim.keys
    text = claim.text if claim.text.endswith((".", "?", "!")) else f"{claim.text.rstrip(' ;,')}."
    return spoken(replace(claim, keys=()) if is_covered else claim, text)


def _slide(passage: Passage, said: list[Claim], snapshot: Snapshot) -> str:
    figure = max(passage.figures, key=lambda one: ("xychart" in one.source, one.kind != "table"), default=None)
    told = [one for one in _focus(passage, figure) if not is_provisional(one, snapshot) and not one.text.endswith("?")]
    titles = (
        one
        for one in told
        if is_clear_alone(one.text) and SHORTEST_TITLE <= count_words(_head(one.text)) <= LONGEST_TITLE
    )
    titled = (
        None
        if passage.title
        else max(titles, key=lambda one: _weight(one, passage) - 0.4 * told.index(one), default=None)
    )
    title = passage.title or (NOTE_CALL.sub("", _head(titled.text)) if titled else passage.topic)
    room = (
        MOST_WORDS - count_words(f"{title} {figure.caption if figure else ''} {passage.gap}") - KEY_WORDS * (not figure)
    )
    lines, number = _lines(told, titled, room, passage), ""
    if not (lines or figure):  # A sentence that points back is better than an empty slide.
        told = [one for one in passage.told if one is not titled and count_words(one.text) <= room][:1]
        if titled and not told:
            told, titled, title = [titled], None, passage.topic
        lines = {at: one.text.rstrip(".") for at, one in enumerate(told)}
    keyed = next((at for at in lines if key_figure(lines[at]) and is_clear_alone(lines[at]) and not figure), None)
    if titled and re.search("[%→]", key_figure(title)) and not figure:
        number = spoken(titled, f"**{key_figure(title)}**")
    elif keyed is not None:
        number = f"**{key_figure(lines[keyed])}** {spoken(told[keyed], lines.pop(keyed))}"
    listed = "\n".join(f"- {spoken(told[at], text)}" for at, text in lines.items())
    notes = " ".join(_aloud(one, after) for one, after in zip_longest(said, said[1:]))
    shown = [f"## {title}", number, listed, passage.gap, _figure(figure, snapshot) if figure else ""]
    return "\n\n".join(filter(None, [*shown, notes and f"> {notes}"]))


def spare_slides(questions: list[JuryQuestion], talked: str) -> list[str]:
    slides = []
    for question in (one for one in questions if "«" in one.text):
        title = re.sub(r"^.*?: « (.*) » .*", r"\1", question.text).rstrip(".")
        title = title if count_words(title) <= 2 * LONGEST_CAPTION and is_clear_alone(title) else ""
        room, bullets = MOST_WORDS - count_words(title), []
        reasons = [one for one in question.elements if tells_why(one)]
        related = [one for one in question.elements if terms(one) & terms(title)]
        # A decision that gives no reason of its own is followed by them.
        is_bare = _decides(title) and not GIVES_A_REASON.search(fold(title))
        quoted = next((at for at, one in enumerate(question.elements) if title[:30] in one), 0)
        following = question.elements[quoted:] if is_bare else ()
        telling = dict.fromkeys([*reasons, *related, *following])
        for text in (one for one in telling if title[:30] not in one and LONGEST_CAPTION <= count_words(one) <= room):
            bullets.append(f"- {text}")
            room -= count_words(text)
        if title and bullets and f"## {title}\n" not in talked:
            slides.append("\n\n".join([f"## {title}", "\n".join(bullets), f"> {' '.join(question.elements)}"]))
    return slides[:SPARES]


def talk(snapshot: Snapshot, minutes: int, questions: list[JuryQuestion]) -> str:
    words, (heading, divider), company = (
        WORDS[snapshot.language],
        TITLES[snapshot.language],
        snapshot.notes.facts.get("entreprise"),
    )
    hello = words["hello"].format(where=words["where"].format(company) if company else "")
    passages, slides, late = _passages(snapshot, minutes), list[str](), 0.0
    for passage, share in zip(passages, _shares(passages, minutes * WORDS_A_MINUTE - count_words(hello)), strict=True):
        said = _said(passage, share + late)
        late += share - sum(count_words(one.text) for one in said)
        slides.append(_slide(passage, said, snapshot))
    spares = spare_slides(questions, "\n".join(slides))
    return (
        "\n\n".join(
            [f"# {heading.format(minutes)}", f"> {hello}", *slides, *([f"# {divider}", *spares] if spares else [])]
        )
        + "\n"
    )
