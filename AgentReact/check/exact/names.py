"""A tool, person or organisation that the source does not name."""

import re
from collections.abc import Iterator

from rapidfuzz import distance

from AgentReact.check.evidence import RETELLS, TOUCHES, Evidence
from AgentReact.check.verdicts import Fault, Standing
from AgentReact.evidence.sources.source import Role, Source
from RAG.language.names import Name, find_names, first_names, has_odd_shape, is_common, lexicon
from RAG.language.text import STOP_WORDS, fold, initials, words
from RAG.language.topics import DETERMINERS

# After one of these, a word that has no article and is in no dictionary is a tool: `avec pandas`.
BARE_NOUN = re.compile(r"\b(?:avec|sous|via|à|outil|logiciel|with|using) ([a-z][a-z\d-]{3,30})(?![\w'’])")
# `FTP (File Transfer Protocol)`
EXPANSION = re.compile(r"\b([A-Z]{2,8}) \(([^()]{5,120})\)")
SHORTEST_CLIPPING, SHORTEST_MISSPELT = 4, 6  # letters


def _is_a_form_of(written: str, noted: str) -> bool:
    """Tell whether a word is the noted name, clipped (`Postgres`), lengthened, or with one slip of the keyboard."""
    short, long = sorted((written, noted), key=len)
    shortest_prefix = SHORTEST_CLIPPING if short == written else SHORTEST_MISSPELT
    is_clipped = len(short) >= shortest_prefix and long.startswith(short)
    is_misspelt = len(short) >= SHORTEST_MISSPELT and distance.OSA.distance(short, long, score_cutoff=1) <= 1
    return (is_clipped or is_misspelt) and not is_common(noted)


def _mentions(source: Source, name: str) -> bool:
    """Tell whether a source has a name, allowing for plurals, spacing and near spellings."""
    parts = [word for word in words(name) if word not in STOP_WORDS] or words(name)
    if all(not source.words.isdisjoint({part, part.removesuffix("s"), f"{part}s"}) for part in parts):
        return True
    squashed = "".join(parts)
    if len(squashed) >= SHORTEST_MISSPELT and squashed in source.squashed:
        return True
    return len(parts) == 1 and any(word[0] == squashed[0] and _is_a_form_of(squashed, word) for word in source.words)


def _names_to_check(sentence: Evidence) -> list[Name]:
    names = find_names(sentence.text, sentence.corpus.notes.topics.name_words, sentence.english)
    if sentence.claim.spec.checks == "terms":  # A definition may name its maker; the term itself must be real.
        return [name for name in names if name.start == 0]
    nouns = (Name(match[1], *match.span(1)) for match in BARE_NOUN.finditer(sentence.text))
    return names + [noun for noun in nouns if not is_common(noun.text) and noun.text not in lexicon("en")]


def _is_a_word(name: Name, sentence: Evidence) -> bool:
    """Tell whether a seeming name is an ordinary word: `le Service Qualité`, or a verb that the dictionary lacks."""
    after = words(sentence.text[name.end :])[:1]
    has_an_object = not DETERMINERS.isdisjoint(after) and sentence.text[name.end] == " "
    if (name.opens_sentence or name.text.islower()) and name.text.endswith("er") and has_an_object:
        return True
    before = words(re.sub(r"[A-ZÉ]\w+ (?:de |d['’]|et )$", "", sentence.text[: name.start]))[-1:]
    is_plain = all(is_common(word, sentence.english) and word not in first_names() for word in words(name.text))
    return is_plain and not has_odd_shape(name.text) and not DETERMINERS.isdisjoint(before)


def _is_spelled_out(name: str, sentence: Evidence) -> bool:
    """Tell whether a source has the acronym of this name, or the words that this acronym stands for."""
    acronym = initials(name)
    if len(acronym) > 2 and any(acronym in source.words for source in sentence.held):
        return True
    texts = (statement.text for statement, _ in sentence.matches[:3])
    return name.isupper() and len(name) > 2 and any(fold(name) in initials(text) for text in texts)


def _explains_an_acronym(name: Name, sentence: Evidence) -> bool:
    """Tell whether a name stands in the brackets that spell out an acronym."""
    return any(
        initials(match[2]) == fold(match[1]) and match.start(2) <= name.start < match.end(2)
        for match in EXPANSION.finditer(sentence.text)
    )


def _rival(name: Name, sentence: Evidence) -> str:
    """Return a name of the same sort (person, acronym or neither) that the closest statement has instead."""
    if not sentence.origins or sentence.overlap < TOUCHES:
        return ""
    topics = sentence.corpus.notes.topics
    sentence_words = set(words(sentence.text))
    people = {word for topic in topics.names if topic.kind == "person" for word in words(topic.name)} | first_names()

    def sort_of(text: str) -> tuple[bool, bool]:
        return not people.isdisjoint(words(text)), text.isupper()

    for noted in find_names(sentence.origins[0].text, topics.name_words):
        if sort_of(noted.text) == sort_of(name.text) and sentence_words.isdisjoint(words(noted.text)):
            return noted.text
    return ""


def _missing_name_fault(name: Name, sentence: Evidence) -> Fault | None:
    """Return the fault, if there is one, for a name that the sentence's sources lack."""
    parts = [part for part in name.text.replace("-", " ").split(" ") if fold(part) not in STOP_WORDS]
    lacking = [part for part in parts if not any(_mentions(source, part) for source in sentence.held)]
    elsewhere = [source for source in sentence.others if _mentions(source, name.text)]
    # `Odile Prigent`, where this week says `Odile`; `Microsoft Excel`, where the notes say `Excel`.
    if not lacking or (lacking != parts and (elsewhere or all(map(is_common, lacking)))):
        return None
    if sentence.tells_own_work and elsewhere and not any(source.role.may_prove_work for source in elsewhere):
        message = f"« {name.text} » n'est que dans {elsewhere[0]}, qui ne prouve pas que ce travail a été fait."
        return Fault("name", message, subject=name.text)
    rival = _rival(name, sentence)
    is_swapped = rival and sentence.overlap >= RETELLS
    standing = Standing.CONTRADICTED if is_swapped else Standing.ABSENT
    hint = f" La source nomme « {rival} »." if is_swapped else ""
    if not elsewhere:
        # A capital that opens a sentence tells nothing, and an acronym changes with the language.
        may_be_a_word = name.opens_sentence and bool(re.search(r"(?:ment|tion|ant|er|age|ée?s?)$", name.text))
        is_unsure = may_be_a_word or (name.text.isupper() and sentence.is_translated)
        sure = not is_unsure and (sentence.is_about_the_internship or sentence.claim.spec.checks == "terms")
        message = f"« {name.text} » n'apparaît nulle part dans vos notes.{hint}"
        return Fault("name", message, "", standing, sure, name.text)
    # The company, the tutor or the project goes unnamed in most weeks.
    is_a_given = (
        any(source.role in (Role.DOCUMENT, Role.REFERENCE) for source in elsewhere)
        or len(elsewhere) > len(sentence.others) / 2
    )
    if not rival and (is_a_given or not sentence.claim.cites):
        return None
    is_a_person = any(
        topic.kind == "person" and topic.name == name.text for topic in sentence.corpus.notes.topics.names
    )
    places = ", ".join(source.key for source in elsewhere[:4])
    message = f"« {name.text} » n'est pas dans {sentence.where}, mais dans {places}.{hint}"
    sure = is_a_person or (bool(rival) and not name.text.isupper())
    return Fault("name", message, "", standing, sure, name.text)


def _swapped_name_fault(name: Name, sentence: Evidence) -> Fault | None:
    """Return a fault if the source has the name elsewhere, but gives another name for this very fact."""
    passage = " ".join(statement.paragraph_text for statement in sentence.origins)
    near = [Source("", Role.JOURNAL, passage), *sentence.corpus.background]
    is_near = any(_mentions(source, part) for source in near for part in name.text.split())
    if is_near or name.text.isupper() or not sentence.cited:
        return None
    if not (rival := _rival(name, sentence)):
        return None
    message = f"« {name.text} » : pour ce fait, la source nomme « {rival} »."
    return Fault("name", message, "", Standing.CONTRADICTED, sentence.overlap >= RETELLS, name.text)


def unknown_names(sentence: Evidence) -> Iterator[Fault]:
    """Yield a fault for each name that the sentence's sources do not give for this fact."""
    for name in _names_to_check(sentence):
        if _is_spelled_out(name.text, sentence) or _explains_an_acronym(name, sentence) or _is_a_word(name, sentence):
            continue
        is_known = any(_mentions(source, name.text) for source in sentence.held)
        fault = _swapped_name_fault(name, sentence) if is_known else _missing_name_fault(name, sentence)
        if fault:
            yield fault
