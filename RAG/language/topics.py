"""The tools, people, organisations and subjects of the notes, found by code alone."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from RAG.language.dates import MONTHS, WEEKDAYS
from RAG.language.lists import LISTS, word_list
from RAG.language.names import TOKEN, Name, find_names, first_names, has_odd_shape, is_common, is_english
from RAG.language.text import STOP_WORDS, fold, stem, stems, words

TopicKind = Literal["tool", "person", "organisation", "place", "other", "subject"]

ORGANISATION_WORD = re.compile(
    r"(?:laboratoire|societe|groupe|ecole|universite|iut|institut|mairie|hopital|clinique|banque)\b"
)
LOWER_CASE_NAME = re.compile(r"`([a-z][\w.-]{2,30})`|\b(?:avec|sous|via|with|using) ([a-z]{4,30})(?![\w'’-]|\.\w)")
DETERMINERS = word_list("determiners")
PLAIN_NOUNS = set(map(stem, word_list("plain_nouns")))


@dataclass
class Topic:
    name: str
    kind: TopicKind
    weeks: set[int] = field(default_factory=set)
    mentions: int = 0

    @property
    def key(self) -> str:
        return " ".join(stems(self.name) if self.kind == "subject" else words(self.name))


def _votes(name: Name, sentence: str) -> Counter[TopicKind]:
    before, after = fold(sentence[max(0, name.start - 40) : name.start]), fold(sentence[name.end : name.end + 40])
    votes: Counter[TopicKind] = Counter()
    for kind, left, right, weight in LISTS["name_cues"]:
        if re.search(left, before) and re.match(right, after):
            votes[kind] += weight
    return votes


def noun_phrases(sentence: str) -> list[str]:
    """A noun after its article, alone and with its complement: `reprise`, `reprise de l'historique`."""
    tokens = list(TOKEN.finditer(sentence))
    folded = [fold(token[0]) for token in tokens]

    def is_word(index: int) -> bool:
        if index >= len(tokens) or not re.fullmatch(
            r"[ '’]", sentence[tokens[index - 1].end() : tokens[index].start()]
        ):
            return False
        word = tokens[index][0]
        is_date = folded[index] in MONTHS or folded[index] in WEEKDAYS
        is_plain = word.replace("-", "").isalpha() and word.islower() and len(word) > 2
        return is_plain and not is_date and folded[index] not in STOP_WORDS

    phrases = []
    for index in range(1, len(tokens)):
        follows_an_article = folded[index - 1] in DETERMINERS | {"de", "d"}
        if not follows_an_article or not is_word(index) or stem(folded[index]) in PLAIN_NOUNS:
            continue
        if folded[index - 1] in DETERMINERS:
            phrases.append(tokens[index][0])
        last = index + 1
        while last < min(index + 3, len(tokens)) and folded[last] in ("de", "d", "du", "des", "la", "l"):
            last += 1
        is_complement = last == index + 1 or folded[index + 1] not in ("la", "l")
        if is_complement and is_word(last) and stem(folded[last]) not in PLAIN_NOUNS:
            phrases.append(sentence[tokens[index].start() : tokens[last].end()])
    return phrases


class Topics:
    def __init__(self, sentences: list[tuple[str, tuple[int, ...]]], facts: dict[str, str]) -> None:
        """Each sentence comes with its weeks."""
        self._sentences, self._facts = sentences, facts
        self.english = is_english(" ".join(sentence for sentence, _ in self._sentences[:2000]))

    @cached_property
    def name_words(self) -> set[str]:
        """Words that the student capitalises in the middle of a sentence, and seldom writes in lower case."""
        capitalised: Counter[str] = Counter()
        lower: Counter[str] = Counter()
        for sentence, _ in self._sentences:
            lower.update(fold(word) for word in TOKEN.findall(sentence) if word.islower())
            for name in find_names(sentence, english=self.english):
                capitalised.update(fold(name.text).split()[name.opens_sentence :])
        return {word for word, count in capitalised.items() if count > lower[word] or not is_common(word, self.english)}

    @cached_property
    def names(self) -> list[Topic]:
        found: dict[str, Topic] = {}
        votes: defaultdict[str, Counter[TopicKind]] = defaultdict(Counter)
        for sentence, weeks in self._sentences:
            for name in find_names(sentence, self.name_words, self.english) + self._lower_case_names(sentence):
                key = fold(name.text)
                is_known = key.split()[0] in self.name_words or key.split()[0] in first_names()
                if name.opens_sentence and not is_known and not has_odd_shape(name.text):
                    continue  # It may be a typo or an abbreviation.
                topic = found.setdefault(key, Topic(name.text, "other"))
                topic.weeks.update(weeks)
                topic.mentions += 1
                votes[key] += _votes(name, sentence)
        for key in [key for key in found if " " in key]:  # `Odile Prigent` is `Odile`.
            first = key.split()[0]
            is_full_name = first in found and found[key].name.istitle() and not is_common(key.split()[-1], True)
            if is_full_name and not votes[key]["tool"]:
                votes[first]["person"] += 3
            if first in found and votes[first]["person"] > votes[first]["tool"]:
                votes[key] = votes[first] = votes[key] + votes[first]
        for key, topic in found.items():
            topic.kind = self._kind(topic, votes[key])
        return sorted(found.values(), key=lambda topic: (-len(topic.weeks), fold(topic.name)))

    def _lower_case_names(self, sentence: str) -> list[Name]:
        """`pandas`, `pytest`: between backticks, or after a tool's preposition and in no dictionary."""
        found = [
            match for match in LOWER_CASE_NAME.finditer(sentence) if match[1] or not is_common(match[2], self.english)
        ]
        return [Name(match[1] or match[2], *match.span(1 if match[1] else 2)) for match in found]

    def _kind(self, topic: Topic, votes: Counter[TopicKind]) -> TopicKind:
        key = fold(topic.name)
        for fact, value in self._facts.items():
            if fact != "titre" and set(key.split()) <= set(fold(value).split()):
                return "person" if fact.startswith(("tuteur", "etudiant")) else "organisation"
        if ORGANISATION_WORD.match(key):
            return "organisation"
        if re.split("[ -]", key)[0] in first_names():
            return "person"
        if topic.name.isupper():  # An acronym is a tool only when it is used as one.
            return "organisation" if votes["organisation"] else "tool" if votes["tool"] > topic.mentions else "other"
        if topic.name.islower() or has_odd_shape(topic.name):
            return "tool"
        kind, weight = max(votes.items(), key=lambda vote: vote[1], default=("other", 0))
        is_weak = kind in ("person", "other") and weight < 2 * topic.mentions / 3 + 1
        # With no cue, a name that recurs is taken for a tool's, unless it has an accent, as few tools do.
        may_be_a_tool = topic.mentions > 2 and votes["other"] < topic.mentions / 4 and topic.name.isascii()
        return ("tool" if may_be_a_tool else "other") if is_weak else kind

    @cached_property
    def subjects(self) -> list[Topic]:
        """Noun phrases, the most telling first."""
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        weeks: defaultdict[str, set[int]] = defaultdict(set)
        for sentence, numbers in self._sentences:
            for phrase in noun_phrases(sentence) if numbers else []:
                key = " ".join(stems(phrase))
                spellings[key][phrase] += 1
                weeks[key].update(numbers)
        found = [
            Topic(forms.most_common(1)[0][0], "subject", weeks[key], forms.total()) for key, forms in spellings.items()
        ]
        return sorted(found, key=lambda topic: (-topic.mentions * (2.5 if " " in topic.name else 1), topic.name))

    @cached_property
    def recurring(self) -> list[Topic]:
        """What a report on these notes would be expected to mention."""
        total = len({week for _, weeks in self._sentences for week in weeks})
        least = 2 if total < 40 else 3
        tools = [topic for topic in self.names if topic.kind == "tool" and len(topic.weeks) >= least]
        subjects = [
            topic for topic in self.subjects if len(topic.weeks) >= (3 if " " in topic.name else max(4, total / 3))
        ]
        return tools + subjects[:12]
