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
EXPANSION = re.compile(r"\b([A-Z]{2,8}) \(([^()]{5,120})\)")
SHORTEST_CLIPPING, SHORTEST_MISSPELT = 4, 6  # letters


def _is_a_form_of(written: str, noted: str) -> bool:
    """Allow a shorter or a longer version, as `Postgres` is, and one slip of the keyboard."""
    short, long = sorted((written, noted), key=len)
    is_clipped = len(short) >= (SHORTEST_CLIPPING if short == written else SHORTEST_MISSPELT) and long.startswith(short)
    is_misspelt = len(short) >= SHORTEST_MISSPELT and distance.OSA.distance(short, long, score_cutoff=1) <= 1
    return (is_clipped or is_misspelt) and not is_common(noted)


def names_it(source: Source, name: str) -> bool:
    parts = [word for word in words(name) if word not in STOP_WORDS] or words(name)
    if all(not source.words.isdisjoint({part, part.removesuffix("s"), f"{part}s"}) for part in parts):
        return True
    if len(squashed := "".join(parts)) >= SHORTEST_MISSPELT and squashed in source.squashed:
        return True
    return len(parts) == 1 and any(word[0] == squashed[0] and _is_a_form_of(squashed, word) for word in source.words)


def _names(sentence: Evidence) -> list[Name]:
    names = find_names(sentence.text, sentence.corpus.notes.topics.name_words, sentence.english)
    if sentence.claim.spec.checks == "terms":  # A definition may name its maker; the term itself must be real.
        return [name for name in names if name.start == 0]
    bare = BARE_NOUN.finditer(sentence.text)
    return names + [Name(one[1], *one.span(1)) for one in bare if not is_common(one[1]) and one[1] not in lexicon("en")]


def _is_a_word(name: Name, sentence: Evidence) -> bool:
    """Whether it is only capitalised: `le Service Qualité`, or a verb that the dictionary lacks."""
    has_an_object = not DETERMINERS.isdisjoint(words(sentence.text[name.end :])[:1]) and sentence.text[name.end] == " "
    if (name.opens_sentence or name.text.islower()) and name.text.endswith("er") and has_an_object:
        return True
    before = words(re.sub(r"[A-ZÉ]\w+ (?:de |d['’]|et )$", "", sentence.text[: name.start]))[-1:]
    is_plain = all(is_common(word, sentence.english) and word not in first_names() for word in words(name.text))
    return is_plain and not has_odd_shape(name.text) and not DETERMINERS.isdisjoint(before)


def _is_spelled_out(acronym: str, sentence: Evidence) -> bool:
    """Whether the source has the words of this acronym, or the acronym of these words."""
    own = initials(acronym)
    if len(own) > 2 and any(own in source.words for source in sentence.held):
        return True
    texts = (statement.text for statement, _ in sentence.matches[:3])
    return acronym.isupper() and len(acronym) > 2 and any(fold(acronym) in initials(text) for text in texts)


def _explains_an_acronym(name: Name, sentence: Evidence) -> bool:
    """`FTP (File Transfer Protocol)` brings no name but the first."""
    found = EXPANSION.finditer(sentence.text)
    return any(initials(one[2]) == fold(one[1]) and one.start(2) <= name.start < one.end(2) for one in found)


def _rival(name: Name, sentence: Evidence) -> str:
    """Return the name of the same sort that the closest statement has, and the sentence has not."""
    topics, said = sentence.corpus.notes.topics, set(words(sentence.text))
    people = {word for topic in topics.names if topic.kind == "person" for word in words(topic.name)} | first_names()

    def sort_of(one: Name) -> tuple[bool, bool]:
        return not people.isdisjoint(words(one.text)), one.text.isupper()

    closest = sentence.origins[:1] if sentence.overlap >= TOUCHES else []
    noted = [one for statement in closest for one in find_names(statement.text, topics.name_words)]
    return next((one.text for one in noted if sort_of(one) == sort_of(name) and said.isdisjoint(words(one.text))), "")


def _fault(name: Name, sentence: Evidence) -> Fault | None:
    parts = [part for part in re.split("[ -]", name.text) if fold(part) not in STOP_WORDS]
    lacking = [part for part in parts if not any(names_it(source, part) for source in sentence.held)]
    elsewhere = [source for source in sentence.others if names_it(source, name.text)]
    # `Odile Prigent`, where this week says `Odile`; `Microsoft Excel`, where the notes say `Excel`.
    if not lacking or (lacking != parts and (elsewhere or all(map(is_common, lacking)))):
        return None
    if sentence.tells_own_work and elsewhere and not any(source.role.may_prove_work for source in elsewhere):
        message = f"« {name.text} » n'est que dans {elsewhere[0]}, qui ne prouve pas que ce travail a été fait."
        return Fault("name", message, subject=name.text)
    rival = _rival(name, sentence)
    is_swapped = rival and sentence.overlap >= RETELLS
    standing, told = (Standing.CONTRADICTED, f" La source nomme « {rival} ».") if is_swapped else (Standing.ABSENT, "")
    if not elsewhere:
        # A capital that opens a sentence tells nothing, and an acronym changes with the language.
        may_be_a_word = name.opens_sentence and bool(re.search(r"(?:ment|tion|ant|er|age|ée?s?)$", name.text))
        is_unsure = may_be_a_word or (name.text.isupper() and sentence.is_translated)
        sure = not is_unsure and (sentence.is_about_the_internship or sentence.claim.spec.checks == "terms")
        message = f"« {name.text} » n'apparaît nulle part dans vos notes.{told}"
        return Fault("name", message, "", standing, sure, name.text)
    # The company, the tutor or the project goes unnamed in most weeks.
    is_a_given = (
        any(source.role in (Role.DOCUMENT, Role.REFERENCE) for source in elsewhere)
        or len(elsewhere) > len(sentence.others) / 2
    )
    if not rival and (is_a_given or not sentence.claim.cites):
        return None
    is_a_person = any(one.kind == "person" and one.name == name.text for one in sentence.corpus.notes.topics.names)
    places = ", ".join(source.key for source in elsewhere[:4])
    message = f"« {name.text} » n'est pas dans {sentence.where}, mais dans {places}.{told}"
    return Fault("name", message, "", standing, is_a_person or (bool(rival) and not name.text.isupper()), name.text)


def _anothers_deed(name: Name, sentence: Evidence) -> Fault | None:
    """The source has the name, but elsewhere: for this very fact, it names another."""
    passage = " ".join(one.paragraph_text for one in sentence.origins)
    near = [Source("", Role.JOURNAL, passage), *sentence.corpus.background]
    is_there = any(names_it(source, part) for source in near for part in name.text.split())
    if is_there or name.text.isupper() or not sentence.cited or not (rival := _rival(name, sentence)):
        return None
    message = f"« {name.text} » : pour ce fait, la source nomme « {rival} »."
    return Fault("name", message, "", Standing.CONTRADICTED, sentence.overlap >= RETELLS, name.text)


def unknown_names(sentence: Evidence) -> Iterator[Fault]:
    for name in _names(sentence):
        is_an_acronyms = _is_spelled_out(name.text, sentence) or _explains_an_acronym(name, sentence)
        if not _is_a_word(name, sentence) and not is_an_acronyms:
            is_known = any(names_it(source, name.text) for source in sentence.held)
            if fault := _anothers_deed(name, sentence) if is_known else _fault(name, sentence):
                yield fault
