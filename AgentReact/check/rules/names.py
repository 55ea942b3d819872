"""A tool, person or organisation that the source does not name."""

import re
from collections.abc import Iterator

from rapidfuzz import distance

from AgentReact.check.comparison import Comparison
from AgentReact.check.findings import Finding
from AgentReact.evidence.sources import Role, Source
from RAG.language.names import Name, find_names, is_common, lexicon
from RAG.language.terms import terms
from RAG.language.text import STOP_WORDS, fold, words

# A lower-case word with no article after one of these is a tool's name: `avec pandas`.
BARE_NOUN = re.compile(
    r"(?:\b(?:avec|sous|via|grâce à|à l['’]aide de|au moyen de|bibliothèque|module|outil|logiciel|utilisé|with"
    r"|using) |`)([a-z][a-z\d-]{2,30})(?![\w'’])(?= ?[,.;)`]| pour | et | afin | a | puis |$)"
)
ARTICLE = re.compile(r"(?i)\b(?:l[ea]s?|une?|des|du|aux?|par|ce|m[oe][ns]|s[oe][ns]|n?otre|nos) $")
ANY_WORD = re.compile(r"(?<![\w'’`/.-])[a-z][a-z\d]{3,30}(?![\w'’-])")
# Letters that French words do not end with, or hold side by side.
FOREIGN = re.compile(r"[kw]|y[^aeou]|[^aeiou]y$|[bfgjmopqv]$|[^aeiou]{4}|\d|sh|[^aeiou]x$")


def _names_it(source: Source, name: str) -> bool:
    parts = [word for word in words(name) if word not in STOP_WORDS] or words(name)
    if all(not source.words.isdisjoint({part, part.removesuffix("s"), f"{part}s"}) for part in parts):
        return True
    if len(squashed := "".join(parts)) >= 6 and squashed in source.squashed:
        return True
    if len(parts) > 1 or len(squashed) < 7:
        return False
    # Notes have typos, and a report mends them.
    alike = (word for word in source.words if word[0] == squashed[0] and word.isalpha())
    return any(distance.OSA.distance(squashed, word, score_cutoff=1) <= 1 for word in alike)


def _lower_case_names(sentence: Comparison) -> list[Name]:
    known = sentence.corpus.notes.topics.name_words
    found = {}
    for match in BARE_NOUN.finditer(sentence.text):
        if not is_common(match[1], sentence.english) or match[1] in known:
            found[match.start(1)] = Name(match[1], *match.span(1))
    for match in ANY_WORD.finditer(sentence.text):
        has_article = ARTICLE.search(sentence.text[: match.start()][-8:])
        if FOREIGN.search(match[0]) and not has_article and not is_common(match[0]) and match[0] not in lexicon("en"):
            found[match.start()] = Name(match[0], *match.span())
    return list(found.values())


def _is_spelled_out(name: str, sentence: Comparison) -> bool:
    """Whether it is an acronym whose words the source has."""
    if not name.isupper():
        return False
    initials = ("".join(word[0] for word in words(s.text) if word not in STOP_WORDS) for s, _ in sentence.matches[:3])
    return len(name) > 2 and any(fold(name) in letters for letters in initials)


def _rival(name: Name, sentence: Comparison) -> str:
    """Return the name of the same sort that the closest statement has, and the sentence has not."""
    topics = sentence.corpus.notes.topics
    people = {word for topic in topics.names if topic.kind == "person" for word in words(topic.name)}
    said = set(words(sentence.text)).union(*(source.words - people for source in sentence.background))

    def is_person(one: Name) -> bool:
        return not people.isdisjoint(words(one.text))

    noted = find_names(sentence.best.text, topics.name_words) if sentence.best else []
    alike = [one for one in noted if is_person(one) == is_person(name) and one.text.isupper() == name.text.isupper()]
    return next((one.text for one in alike if said.isdisjoint(words(one.text))), "")


def _stands_for_another(name: Name, sentence: Comparison) -> Iterator[Finding]:
    """The source has the name, but gives this very fact to someone or something else."""
    if not sentence.best or sentence.overlap < 0.45 or not (rival := _rival(name, sentence)):
        return
    close = sentence.rivalling(3, 0.85)
    around = Source("", Role.JOURNAL, " ".join(one.text for statement in close for one in statement.paragraph))
    if not any(_names_it(source, part) for source in [around, *sentence.background] for part in name.text.split()):
        is_own_fact = (
            len(sentence.terms & sentence.best.terms) >= 3 and len(sentence.held) != 2 and not name.text.isupper()
        )
        yield sentence.finding(
            "name", f"« {name.text} » : pour ce fait, la source nomme « {rival} ».", sure=is_own_fact
        )


def _absent(name: Name, sentence: Comparison, held: list[Source]) -> Iterator[Finding]:
    corpus = sentence.corpus
    elsewhere = [source for source in corpus.own if _names_it(source, name.text)]
    parts = [part for part in re.split("[ -]", name.text) if fold(part) not in STOP_WORDS]
    lacking = [part for part in parts if not any(_names_it(source, part) for source in held)]
    if lacking != parts and (elsewhere or (name.opens_sentence and all(map(is_common, lacking)))):
        return  # `Odile Prigent`, where this week says `Odile`
    if not elsewhere:
        # A long unknown word that opens a sentence may be one that our word list lacks.
        is_rare_word = name.opens_sentence and bool(re.search(r"(?:ment|tion|ant|er|age|é|ée|és|ées)$", name.text))
        is_jargon = name.text.isupper() and (sentence.is_translated or not sentence.states_fact)
        yield sentence.finding(
            "name", f"« {name.text} » n'apparaît nulle part dans vos notes.", sure=not (is_rare_word or is_jargon)
        )
    elif sentence.claim.cites or sentence.tells_event:
        # A project or a product that the notes keep naming may go unnamed in one week.
        is_familiar = len(elsewhere) > len(corpus.own) / 4 + 1 or any(one.role is Role.DOCUMENT for one in elsewhere)
        is_person = any(topic.kind == "person" and topic.name == name.text for topic in corpus.notes.topics.names)
        sure = is_person or not is_familiar or (bool(_rival(name, sentence)) and not name.text.isupper())
        places = ", ".join(source.key for source in elsewhere[:4])
        yield sentence.finding(
            "name", f"« {name.text} » n'est pas dans {sentence.where}, mais dans {places}.", sure=sure
        )


def unknown_names(sentence: Comparison) -> Iterator[Finding]:
    held = sentence.held + sentence.background
    if sentence.claim.spec.checks == "terms":  # A definition may name its maker; the term itself must be real.
        names = [name for name in sentence.names if name.start == 0]
    else:
        names = sentence.names + _lower_case_names(sentence)
    for name in names:
        is_infinitive = name.opens_sentence and name.text.endswith("er")
        is_verb = is_infinitive and any(terms(name.text) <= sentence.corpus.terms_of[source] for source in held)
        if any(_names_it(source, name.text) for source in held):
            yield from _stands_for_another(name, sentence) if sentence.states_fact or sentence.claim.cites else ()
        elif not is_verb and not _is_spelled_out(name.text, sentence):
            yield from _absent(name, sentence, held)
