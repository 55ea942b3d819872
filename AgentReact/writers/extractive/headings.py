"""Naming a group of notes with no model: by the student's own heading, or by a whole phrase of theirs that means it."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.writers.extractive.sentences import Sentence, paragraphs_of
from RAG.language.names import is_common
from RAG.language.terms import terms
from RAG.language.text import STOP_WORDS, capitalised, fold, stem
from RAG.language.topics import PLAIN_NOUNS
from RAG.notes import Notes
from RAG.weeks.paragraphs import Paragraph

WORD = r"[^\W\d_][\w-]{2,}+(?!')"  # not the `quelqu` of `quelqu'un`
ARTICLE = r"(?:\b(?:le|la|les|une?|des|du|mon|ma|mes|son|sa|ses|ce|cette|ces|au|aux) |\bl')"
BEFORE_NOUN = r"(?:(?:nouve|ancien|premi|derni|petit|grand|futur)\w* )?"
COMPLEMENT = rf" (?:de la |de l'|d'une? |des |du |de |d'){BEFORE_NOUN}({WORD})"
PHRASE = re.compile(rf"(?i)(?:^|{ARTICLE})(?=({WORD}){COMPLEMENT}(?:{COMPLEMENT})?)")  # `la reprise de l'historique`
ACTION_NOUN = re.compile(r"(?:[ts]ion|ment|age|ure|ise|yse|fonte|tude|ouverte|herche)s?$")  # `migration`, `refonte`
LEAST_CLOSENESS, LEAST_SPREAD = 0.3, 0.25  # to the group's meaning; the share of its paragraphs that speak of it
ACTION_BONUS = 0.15
DISTINCTIVE_SHARE = 0.7  # of the paragraphs that have a noun, that must be in the group


@lru_cache(maxsize=1)
def _nouns(notes: Notes) -> set[str]:
    """Find the words that the student puts an article before, spelled as a dictionary has them, and their tools."""
    text = "\n".join(paragraph.text for paragraph in notes.paragraphs).replace("’", "'")
    candidates = {word for word in re.findall(rf"(?i){ARTICLE}{BEFORE_NOUN}({WORD})", text) if word.islower()}
    common = {stem(word) for word in candidates if is_common(word) and fold(word) not in STOP_WORDS} - PLAIN_NOUNS
    return common | {stem(topic.name) for topic in notes.topics.names if topic.kind == "tool"}


def _phrases(text: str, nouns: set[str]) -> Iterator[str]:
    """Yield nouns with their complements, such as `reprise de l'historique`."""
    text = text.replace("’", "'").replace("`", "")
    for match in PHRASE.finditer(text):
        is_action = ACTION_NOUN.search(fold(match[1])) and is_common(match[1])
        if (stem(match[1]) in nouns or is_action) and stem(match[2]) in nouns:
            yield text[match.start(1) : match.end(3 if match[3] and stem(match[3]) in nouns else 2)]


def _student_heading(sentences: list[Sentence]) -> str:
    """Return the notes' heading over most of the sentences, if it names a subject and not a date."""
    counts = Counter(sentence.paragraph.heading.rpartition("› ")[2] for sentence in sentences)
    heading, count = counts.most_common(1)[0]
    is_subject = len(terms(heading)) > 1 and not any(map(str.isdecimal, heading))
    return heading.rstrip(" :").replace("`", "") if is_subject and count > len(sentences) / 2 else ""


def _repeats(title: str, taken: list[str]) -> bool:
    return any(len(terms(title) & terms(other)) > len(terms(title)) * 2 / 3 for other in taken)


def _count_holders(phrase: str, paragraphs: list[Paragraph]) -> int:
    return sum(terms(phrase) <= terms(paragraph.text) for paragraph in paragraphs)


def _ranked_phrases(sentences: list[Sentence], snapshot: Snapshot) -> list[str]:
    """Return the phrases that run through the group and are close to what sets it apart, the best first."""
    nouns = _nouns(snapshot.notes)
    phrases = list(dict.fromkeys(phrase for sentence in sentences for phrase in _phrases(sentence.text, nouns)))
    if not phrases:
        return []
    allocator = snapshot.allocator
    paragraphs = paragraphs_of(sentences)
    apart = allocator.meanings(paragraphs).mean(axis=0) - allocator.pool_meanings.mean(axis=0) / 2
    closenesses = allocator.encoders.vectors(phrases) @ apart / np.linalg.norm(apart)
    scores = {}
    for phrase, closeness in zip(phrases, closenesses, strict=True):
        holders = _count_holders(phrase, paragraphs)
        if closeness >= LEAST_CLOSENESS and holders >= max(2, LEAST_SPREAD * len(paragraphs)):
            is_action = ACTION_NOUN.search(fold(phrase.split()[0]))
            scores[phrase] = closeness + holders / len(paragraphs) / 2 + (ACTION_BONUS if is_action else 0)
    return sorted(scores, key=lambda phrase: -scores[phrase])


def _distinctive_noun(sentences: list[Sentence], snapshot: Snapshot) -> str:
    """Find a noun that most of the group has, and the rest of the notes seldom."""
    paragraphs, nouns = paragraphs_of(sentences), _nouns(snapshot.notes)
    counts = {}
    for sentence in sentences:
        for noun in re.findall(rf"{ARTICLE}({WORD})", sentence.text.replace("’", "'")):
            if stem(noun) in nouns and len(noun) > 4 and terms(noun):
                in_group = _count_holders(noun, paragraphs)
                anywhere = _count_holders(noun, snapshot.allocator.pool)
                if in_group >= max(3, LEAST_SPREAD * len(paragraphs), DISTINCTIVE_SHARE * anywhere):
                    counts[noun] = in_group
    return max(counts, key=lambda noun: counts[noun], default="")


def heading_for(sentences: list[Sentence], snapshot: Snapshot, taken: list[str]) -> str:
    """Return the best title for these sentences that repeats none of those `taken`, or nothing."""
    if not sentences:
        return ""
    titles = [_student_heading(sentences), *_ranked_phrases(sentences, snapshot)]
    titles.append(_distinctive_noun(sentences, snapshot))
    return next((capitalised(title) for title in titles if title and not _repeats(title, taken)), "")
