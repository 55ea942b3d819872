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
# A lower-case word between backticks, or after a preposition that may bring in a tool: `avec pandas`.
LOWER_CASE_NAME = re.compile(r"`([a-z][\w.-]{2,30})`|\b(?:avec|sous|via|with|using) ([a-z]{4,30})(?![\w'’-]|\.\w)")
DETERMINERS = word_list("determiners")
PLAIN_NOUNS = set(map(stem, word_list("plain_nouns")))
MOST_SUBJECTS = 12


@dataclass
class Topic:
    """A name or a subject of the notes, with the weeks that mention it."""

    name: str
    kind: TopicKind
    weeks: set[int] = field(default_factory=set)
    mentions: int = 0

    @property
    def key(self) -> str:
        """The form that the topic's various spellings share."""
        return " ".join(stems(self.name) if self.kind == "subject" else words(self.name))


def _kind_votes(name: Name, sentence: str) -> Counter[TopicKind]:
    """Score each kind that the name may be, from the words around it: `chez X` suggests an organisation."""
    before = fold(sentence[max(0, name.start - 40) : name.start])
    after = fold(sentence[name.end : name.end + 40])
    votes: Counter[TopicKind] = Counter()
    for kind, cue_before, cue_after, weight in LISTS["name_cues"]:
        if re.search(cue_before, before) and re.match(cue_after, after):
            votes[kind] += weight
    return votes


def _share_votes_with_first_names(topics: dict[str, Topic], votes: defaultdict[str, Counter[TopicKind]]) -> None:
    """Pool the votes of a full name and its first name, when both occur: `Odile Prigent` is `Odile`."""
    for key, topic in topics.items():
        first = key.split()[0]
        if " " not in key or first not in topics:
            continue
        is_full_name = topic.name.istitle() and not is_common(key.split()[-1], english=True)
        if is_full_name and not votes[key]["tool"]:
            votes[first]["person"] += 3
        if votes[first]["person"] > votes[first]["tool"]:
            votes[key] = votes[first] = votes[key] + votes[first]


def noun_phrases(sentence: str) -> list[str]:
    """Find each noun after an article, alone and with its complement: `reprise`, `reprise de l'historique`."""
    tokens = list(TOKEN.finditer(sentence))
    folded = [fold(token[0]) for token in tokens]

    def is_content_word(index: int) -> bool:
        """Tell whether the token is an ordinary lower-case word, with no punctuation before it."""
        if index >= len(tokens):
            return False
        gap = sentence[tokens[index - 1].end() : tokens[index].start()]
        if gap not in (" ", "'", "’"):
            return False
        word = tokens[index][0]
        is_date = folded[index] in MONTHS or folded[index] in WEEKDAYS
        is_plain = word.replace("-", "").isalpha() and word.islower() and len(word) > 2
        return is_plain and not is_date and folded[index] not in STOP_WORDS

    phrases = []
    for index in range(1, len(tokens)):
        follows_an_article = folded[index - 1] in DETERMINERS | {"de", "d"}
        if not follows_an_article or not is_content_word(index) or stem(folded[index]) in PLAIN_NOUNS:
            continue
        if folded[index - 1] in DETERMINERS:
            phrases.append(tokens[index][0])
        last = index + 1
        while last < min(index + 3, len(tokens)) and folded[last] in ("de", "d", "du", "des", "la", "l"):
            last += 1
        is_complement = last == index + 1 or folded[index + 1] not in ("la", "l")
        if is_complement and is_content_word(last) and stem(folded[last]) not in PLAIN_NOUNS:
            phrases.append(sentence[tokens[index].start() : tokens[last].end()])
    return phrases


class Topics:
    """The names and subjects in a list of sentences, each given with its weeks."""

    def __init__(self, sentences: list[tuple[str, tuple[int, ...]]], facts: dict[str, str]) -> None:
        self._sentences = sentences
        self._facts = facts
        self.english = is_english(" ".join(sentence for sentence, _ in self._sentences[:2000]))

    @cached_property
    def name_words(self) -> set[str]:
        """Words that the student capitalises in the middle of a sentence, and seldom writes in lower case."""
        capitalised: Counter[str] = Counter()
        lower: Counter[str] = Counter()
        for sentence, _ in self._sentences:
            lower.update(fold(word) for word in TOKEN.findall(sentence) if word.islower())
            for name in find_names(sentence, english=self.english):
                parts = fold(name.text).split()
                capitalised.update(parts[1:] if name.opens_sentence else parts)
        return {word for word, count in capitalised.items() if count > lower[word] or not is_common(word, self.english)}

    @cached_property
    def names(self) -> list[Topic]:
        """The proper names, each with its kind. Those that the most weeks mention come first."""
        topics: dict[str, Topic] = {}
        votes: defaultdict[str, Counter[TopicKind]] = defaultdict(Counter)
        for sentence, weeks in self._sentences:
            for name in find_names(sentence, self.name_words, self.english) + self._lower_case_names(sentence):
                key = fold(name.text)
                is_known = key.split()[0] in self.name_words or key.split()[0] in first_names()
                if name.opens_sentence and not is_known and not has_odd_shape(name.text):
                    continue  # It may be a typo or an abbreviation.
                topic = topics.setdefault(key, Topic(name.text, "other"))
                topic.weeks.update(weeks)
                topic.mentions += 1
                votes[key] += _kind_votes(name, sentence)
        _share_votes_with_first_names(topics, votes)
        for key, topic in topics.items():
            topic.kind = self._guess_kind(topic, votes[key])
        return sorted(topics.values(), key=lambda topic: (-len(topic.weeks), fold(topic.name)))

    def _lower_case_names(self, sentence: str) -> list[Name]:
        """Find names such as `pandas`: between backticks, or after a tool's preposition and in no dictionary."""
        names = []
        for match in LOWER_CASE_NAME.finditer(sentence):
            if match[1]:
                names.append(Name(match[1], *match.span(1)))
            elif not is_common(match[2], self.english):
                names.append(Name(match[2], *match.span(2)))
        return names

    def _guess_kind(self, topic: Topic, votes: Counter[TopicKind]) -> TopicKind:
        """Decide what a name stands for: by the cover's facts, then by its spelling, then by the votes."""
        key = fold(topic.name)
        for fact, value in self._facts.items():
            if fact != "titre" and set(key.split()) <= set(fold(value).split()):
                return "person" if fact.startswith(("tuteur", "etudiant")) else "organisation"
        if ORGANISATION_WORD.match(key):
            return "organisation"
        if key.replace("-", " ").split(" ")[0] in first_names():
            return "person"
        if topic.name.isupper():  # An acronym is a tool only when it is used as one.
            if votes["organisation"]:
                return "organisation"
            return "tool" if votes["tool"] > topic.mentions else "other"
        if topic.name.islower() or has_odd_shape(topic.name):
            return "tool"
        kind, weight = max(votes.items(), key=lambda vote: vote[1], default=("other", 0))
        is_weak = kind in ("person", "other") and weight < 2 * topic.mentions / 3 + 1
        if not is_weak:
            return kind
        # With no cue, a name that recurs is taken for a tool's, unless it has an accent, as few tools do.
        may_be_a_tool = topic.mentions > 2 and votes["other"] < topic.mentions / 4 and topic.name.isascii()
        return "tool" if may_be_a_tool else "other"

    @cached_property
    def subjects(self) -> list[Topic]:
        """The noun phrases of the dated notes, most mentioned first. A phrase weighs more than a lone noun."""
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        weeks: defaultdict[str, set[int]] = defaultdict(set)
        for sentence, numbers in self._sentences:
            if not numbers:
                continue
            for phrase in noun_phrases(sentence):
                key = " ".join(stems(phrase))
                spellings[key][phrase] += 1
                weeks[key].update(numbers)
        topics = [
            Topic(forms.most_common(1)[0][0], "subject", weeks[key], forms.total()) for key, forms in spellings.items()
        ]
        return sorted(topics, key=lambda topic: (-topic.mentions * (2.5 if " " in topic.name else 1), topic.name))

    @cached_property
    def recurring(self) -> list[Topic]:
        """The tools and subjects that come back over several weeks, which a report is expected to mention."""
        week_count = len({week for _, weeks in self._sentences for week in weeks})
        weeks_for_a_tool = 2 if week_count < 40 else 3
        weeks_for_a_noun = max(4, week_count / 3)
        tools = [topic for topic in self.names if topic.kind == "tool" and len(topic.weeks) >= weeks_for_a_tool]
        subjects = [
            topic for topic in self.subjects if len(topic.weeks) >= (3 if " " in topic.name else weeks_for_a_noun)
        ]
        return tools + subjects[:MOST_SUBJECTS]
