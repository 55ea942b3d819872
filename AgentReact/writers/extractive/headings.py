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

WORD = r"[^\W\d_][\w-]{2,}+(?!')"  # not the `quelqu` of `quelqu'un`
ARTICLE = r"(?:\b(?:le|la|les|une?|des|du|mon|ma|mes|son|sa|ses|ce|cette|ces|au|aux) |\bl')"
BEFORE_NOUN = r"(?:(?:nouve|ancien|premi|derni|petit|grand|futur)\w* )?"
COMPLEMENT = rf" (?:de la |de l'|d'une? |des |du |de |d'){BEFORE_NOUN}({WORD})"
PHRASE = re.compile(rf"(?i)(?:^|{ARTICLE})(?=({WORD}){COMPLEMENT}(?:{COMPLEMENT})?)")
ACTION = re.compile(r"(?:[ts]ion|ment|age|ure|ise|yse|fonte|tude|ouverte|herche)s?$")
LEAST_CLOSENESS, LEAST_SPREAD = 0.3, 0.25  # to the group's meaning; the share of its paragraphs that speak of it
ACTION_BONUS = 0.15
OWN_NOUN_SHARE = 0.7  # of the paragraphs that have it


@lru_cache(maxsize=1)
def _nouns(notes: Notes) -> set[str]:
    """Find the words that the student puts an article before, spelled as a dictionary has them, and their tools."""
    text = "\n".join(paragraph.text for paragraph in notes.paragraphs).replace("’", "'")
    found = {word for word in re.findall(rf"(?i){ARTICLE}{BEFORE_NOUN}({WORD})", text) if word.islower()}
    common = {stem(word) for word in found if is_common(word) and fold(word) not in STOP_WORDS} - PLAIN_NOUNS
    return common | {stem(topic.name) for topic in notes.topics.names if topic.kind == "tool"}


def _phrases(text: str, nouns: set[str]) -> Iterator[str]:
    """Yield nouns with their complements, such as `reprise de l'historique`."""
    text = text.replace("’", "'").replace("`", "")
    for match in PHRASE.finditer(text):
        is_action = ACTION.search(fold(match[1])) and is_common(match[1])
        if (stem(match[1]) in nouns or is_action) and stem(match[2]) in nouns:
            yield text[match.start(1) : match.end(3 if match[3] and stem(match[3]) in nouns else 2)]


def _own_heading(sentences: list[Sentence]) -> str:
    counts = Counter(sentence.paragraph.heading.rpartition("› ")[2] for sentence in sentences)
    heading, count = counts.most_common(1)[0]
    is_subject = len(terms(heading)) > 1 and not re.search(r"\d", heading)
    return heading.rstrip(" :").replace("`", "") if is_subject and count > len(sentences) / 2 else ""


def repeats(title: str, taken: list[str]) -> bool:
    return any(len(terms(title) & terms(other)) > len(terms(title)) * 2 / 3 for other in taken)


def ranked_phrases(sentences: list[Sentence], snapshot: Snapshot) -> list[str]:
    """Return those that are close to what sets the group apart and that run through it, the best first."""
    found = list(dict.fromkeys(phrase for one in sentences for phrase in _phrases(one.text, _nouns(snapshot.notes))))
    if not found:
        return []
    encoders, paragraphs = snapshot.allocator.encoders, paragraphs_of(sentences)
    own = snapshot.allocator.meanings(paragraphs).mean(axis=0)
    apart = own - snapshot.allocator.pool_meanings.mean(axis=0) / 2
    scores = {}
    for phrase, closeness in zip(found, encoders.vectors(found) @ apart / np.linalg.norm(apart), strict=True):
        holders = sum(terms(phrase) <= terms(one.text) for one in paragraphs)
        if closeness >= LEAST_CLOSENESS and holders >= max(2, LEAST_SPREAD * len(paragraphs)):
            is_action = ACTION.search(fold(phrase.split()[0]))
            scores[phrase] = closeness + holders / len(paragraphs) / 2 + (ACTION_BONUS if is_action else 0)
    return sorted(scores, key=lambda phrase: -scores[phrase])


def _own_noun(sentences: list[Sentence], snapshot: Snapshot) -> str:
    """Find a noun that most of the group has, and the rest of the notes seldom."""
    paragraphs, nouns = paragraphs_of(sentences), _nouns(snapshot.notes)
    found = (re.findall(rf"{ARTICLE}({WORD})", one.text.replace("’", "'")) for one in sentences)
    shares = {}
    for noun in (noun for each in found for noun in each if stem(noun) in nouns and len(noun) > 4 and terms(noun)):
        here, anywhere = (
            sum(terms(noun) <= terms(one.text) for one in among) for among in (paragraphs, snapshot.allocator.pool)
        )
        if here >= max(3, LEAST_SPREAD * len(paragraphs), OWN_NOUN_SHARE * anywhere):
            shares[noun] = here
    return max(shares, key=lambda noun: shares[noun], default="")


def heading_for(sentences: list[Sentence], snapshot: Snapshot, taken: list[str]) -> str:
    candidates = (
        [_own_heading(sentences), *ranked_phrases(sentences, snapshot), _own_noun(sentences, snapshot)]
        if sentences
        else []
    )
    return next((capitalised(one) for one in candidates if one and not repeats(one, taken)), "")
