"""A tool, person or organisation that the source does not name."""

import re
from collections.abc import Iterator

from rapidfuzz import distance

from AgentReact.check.comparison import Comparison
from AgentReact.check.findings import Finding
from AgentReact.evidence.corpus import Source
from AgentReact.report.citations import week_of
from AgentReact.report.kinds import Kind, kind_of
from RAG.language.names import Name, find_names, is_common, lexicon
from RAG.language.terms import terms
from RAG.language.text import STOP_WORDS, fold, words

# A lower-case word with no article after one of these is a tool's name: `avec pandas`.
BARE_NOUN = re.compile(
    r"(?:\b(?:avec|sous|via|grâce à|à l['’]aide de|au moyen de|bibliothèque|module|outil|logiciel|utilisé|with"
    r"|using) |`)([a-z][a-z\d-]{2,30})(?![\w'’])(?= ?[,.;)`]| pour | et | afin | a | puis |$)"
)
ANY_WORD = re.compile(r"(?<![\w'’`/.-])[a-z][a-z\d]{3,30}(?![\w'’-])")
# Letters that French words do not end with, or hold side by side.
FOREIGN = re.compile(r"[kw]|y[^aeou]|[^aeiou]y$|[bfgjmopqv]$|[^aeiou]{4}|\d|sh|[^aeiou]x$")


def _names_it(source: Source, name: str) -> bool:
    parts = [word for word in words(name) if word not in STOP_WORDS] or words(name)
    if all(
        part in source.words or part.removesuffix("s") in source.words or f"{part}s" in source.words for part in parts
    ):
        return True
    if len(squashed := "".join(parts)) >= 6 and squashed in source.squashed:
        return True
    # Notes have typos, and a report mends them.
    return (
        len(parts) == 1
        and len(squashed) >= 7
        and any(
            distance.OSA.distance(squashed, word, score_cutoff=1) <= 1
            for word in source.words
            if word[0] == squashed[0] and word.isalpha()
        )
    )


def _lower_case_names(case: Comparison) -> list[Name]:
    known = case.sources.notes.topics.name_words
    found = {}
    for match in BARE_NOUN.finditer(case.text):
        if not is_common(match[1], case.english) or match[1] in known:
            found[match.start(1)] = Name(match[1], *match.span(1))
    for match in ANY_WORD.finditer(case.text):
        has_article = re.search(
            r"(?i)\b(?:l[ea]s?|une?|des|du|aux?|par|ce|m[oe][ns]|s[oe][ns]|n?otre|nos) $",
            case.text[: match.start()][-8:],
        )
        if FOREIGN.search(match[0]) and not has_article and not is_common(match[0]) and match[0] not in lexicon("en"):
            found[match.start()] = Name(match[0], *match.span())
    return list(found.values())


def _is_spelled_out(name: str, case: Comparison) -> bool:
    """An acronym whose words the source has, or a name made of common words that it has."""
    if not name.isupper():
        return False
    initials = ("".join(word[0] for word in words(s.text) if word not in STOP_WORDS) for s, _ in case.matches[:3])
    return len(name) > 2 and any(fold(name) in letters for letters in initials)


def _rival(name: Name, case: Comparison) -> str:
    """The name of the same sort that the closest statement has, and the sentence has not."""
    topics = case.sources.notes.topics
    people = {word for topic in topics.names if topic.kind == "person" for word in words(topic.name)}
    said = set(words(case.text)).union(*(source.words - people for source in case.background))

    def is_person(one: Name) -> bool:
        return not people.isdisjoint(words(one.text))

    noted = find_names(case.best.text, topics.name_words) if case.best else []
    alike = [one for one in noted if is_person(one) == is_person(name) and one.text.isupper() == name.text.isupper()]
    return next((one.text for one in alike if said.isdisjoint(words(one.text))), "")


def _stands_for_another(name: Name, case: Comparison) -> Iterator[Finding]:
    """The source has the name, but gives this very fact to someone or something else."""
    if not case.best or case.overlap < 0.45 or not (rival := _rival(name, case)):
        return
    close = [statement for statement, share in case.matches[:3] if share >= 0.85 * case.overlap]
    around = Source(" ".join(one.text for statement in close for one in statement.paragraph))
    if not any(_names_it(source, part) for source in [around, *case.background] for part in name.text.split()):
        is_own_fact = len(case.terms & case.best.terms) >= 3 and len(case.keys) != 2 and not name.text.isupper()
        yield case.finding("name", f"« {name.text} » : pour ce fait, la source nomme « {rival} ».", sure=is_own_fact)


def _absent(name: Name, case: Comparison, held: list[Source]) -> Iterator[Finding]:
    sources, undated = case.sources, case.sources.notes.journal.undated
    elsewhere = [key for key in sources.own_keys if _names_it(sources.by_key[key], name.text)]
    parts = [part for part in re.split("[ -]", name.text) if fold(part) not in STOP_WORDS]
    lacking = [part for part in parts if not any(_names_it(source, part) for source in held)]
    if lacking != parts and (elsewhere or (name.opens_sentence and all(map(is_common, lacking)))):
        return  # `Odile Prigent`, where this week says `Odile`
    if not elsewhere:
        # A long unknown word that opens a sentence may be one that our word list lacks.
        is_rare_word = name.opens_sentence and bool(re.search(r"(?:ment|tion|ant|er|age|é|ée|és|ées)$", name.text))
        is_jargon = name.text.isupper() and (case.is_translated or not case.states_fact)
        yield case.finding(
            "name", f"« {name.text} » n'apparaît nulle part dans vos notes.", sure=not (is_rare_word or is_jargon)
        )
    elif case.claim.cites or case.tells_event:
        # A project or a product that the notes keep naming may go unnamed in one week.
        is_familiar = len(elsewhere) > len(sources.own_keys) / 4 + 1 or not set(undated).isdisjoint(elsewhere)
        is_person = any(topic.kind == "person" and topic.name == name.text for topic in sources.notes.topics.names)
        sure = is_person or not is_familiar or (bool(_rival(name, case)) and not name.text.isupper())
        places = [key for key in elsewhere if key in undated or week_of(key) is not None] or elsewhere
        yield case.finding(
            "name", f"« {name.text} » n'est pas dans {case.where}, mais dans {', '.join(places[:4])}.", sure=sure
        )


def unknown_names(case: Comparison) -> Iterator[Finding]:
    held = case.held + case.background
    if kind_of(case.claim.heading) == Kind.GLOSSARY:  # A definition may name its maker; the term itself must be real.
        names = [name for name in case.names if name.start == 0]
    else:
        names = case.names + _lower_case_names(case)
    for name in names:
        is_verb = (
            name.opens_sentence and name.text.endswith("er") and any(terms(name.text) <= one.terms for one in held)
        )
        if any(_names_it(source, name.text) for source in held):
            yield from _stands_for_another(name, case) if case.states_fact or case.claim.cites else ()
        elif not is_verb and not _is_spelled_out(name.text, case):
            yield from _absent(name, case, held)
