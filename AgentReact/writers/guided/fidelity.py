"""Whether a small model's version of a note says what the note says, and no more.

It is strict on purpose: refusing a good edit costs some polish, and letting a bad one through costs the truth.
"""

import re
import tomllib
from collections.abc import Container
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

from rapidfuzz.distance import Prefix

from RAG.language.dates import WEEKDAYS
from RAG.language.names import find_names, is_common
from RAG.language.text import STOP_WORDS, fold, stem

WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
GLUE, MAY_BE_ADDED, AUXILIARIES, WE = (set(WORDS[name].split()) for name in ("glue", "links", "auxiliaries", "we"))
EMPTY_VERBS = set(map(stem, WORDS["empty_verbs"].split()))
PREPOSITIONS = [{"de", "du", "des", "d"}, {"à", "au", "aux"}, {"en"}]
GENDERS = [{"le", "du", "au", "un"}, {"la", "une"}]
TOKEN = re.compile(r"\[[^\[\]]*\]|`[^`]*`|(?:(?<![\w)])[-+−]|(?<=\w)\+)?\d+(?:[.,]\d+)?|[^\W\d_]+'?|[%€$°<>≤≥~≈±?→⇒/]")
LONE_CAPITAL = re.compile(r"(?<=\w )[A-Z](?![\w'’])")
UNSETTLED = re.compile(rf"\b(?:{'|'.join(WORDS['unsettled'])})\b")
SHORTEST_TASK = 2  # words of substance
NOT_YET = re.compile(r"r(?:ai|ais|ait|aient|a|ons|ont|ions)$")  # the future and the conditional
INFINITIVE = re.compile(r"(?:er|ir|(?<!u)re)$")
PARTICIPLE = re.compile(r"ée?s?$")
NOUN_ENDING = re.compile(r"(?:ication|ation|ition|tion|ement|ment|age|ure|e)?s?$")
HAS_AN_AGENT = re.compile(r"^\S+ (?:de |d'|du )(?:mon|ma|mes|M|Mme)\b|\bpar (?:[A-ZÉ]|l[ea'’]|une? |mon |ma )")


@dataclass(frozen=True)
class Word:
    text: str  # folded
    spelled: str  # in lower case, with its accents
    glue: tuple[str, ...]  # between it and the word before
    follows: str


def _words(text: str) -> list[Word]:
    plain = LONE_CAPITAL.sub(r"[\g<0>]", text).lower().replace("’", "'")  # `Bâtiment A`, `vitamine C`
    for informal, formal in WORDS["plainer"].items():
        plain = re.sub(informal, formal, plain)
    found: list[Word] = []
    glue: list[str] = []
    for spelled in TOKEN.findall(plain):
        token, follows = spelled if spelled == "à" else fold(spelled).rstrip("'"), found[-1].text if found else ""
        is_a_unit = follows[-1:].isdecimal() and not glue and spelled in WORDS["units"]
        if is_a_unit or token not in GLUE:
            found.append(Word(WORDS["units"][spelled] if is_a_unit else token, spelled, tuple(glue), follows))
            glue = []
        else:
            glue.append(token)
    return found


def _is_same(noted: Word, written: Word) -> bool:
    """Allow another form of the word, or its abbreviation spelled out, but never a deed for an intention."""
    old, new = noted.text, written.text
    if old == new or {old, new} in ({"j", "je"}, {"on", "nous"}):
        return True
    if not (old.isalpha() and new.isalpha() and is_common(new)) or new in STOP_WORDS:
        return False
    if new.startswith(old) and len(old) > 3 and not is_common(old):
        return True
    was_to_do = INFINITIVE.search(noted.spelled) and AUXILIARIES.isdisjoint(noted.glue)
    if was_to_do and not INFINITIVE.search(written.spelled.rstrip("s")):
        return False
    if old in STOP_WORDS or (any(NOT_YET.search(one) for one in (old, new)) and is_common(old)):
        return False
    if old.endswith(("a", "o")) and not new.startswith(old):  # `compta` is a clipped noun, not a form of `compter`.
        return False
    is_conjugated = AUXILIARIES.intersection(written.glue[-1:]) and is_common(old)
    if is_conjugated and not PARTICIPLE.search(written.spelled):  # It gets irregular verbs wrong: `a relis`.
        return False
    undoubled = {re.sub(r"(.)\1", r"\1", stem(one)) for one in (old, new)}
    return len(undoubled) == 1 or Prefix.similarity(old, new) >= max(5, len(old) - 2)


def _names_a_deed(note: str) -> bool:
    """`Rédaction du guide`."""
    opening = re.match(r"(\w{4,})(?= (?:de|du|des|d)\b)|\w+(?:tion|age|ment)\b", fold(note))
    return bool(opening and not INFINITIVE.search(opening[0]))


def _may_be_mine(note: str, people: Container[str]) -> bool:
    """A journal leaves out `I` before what its writer did. `Visite de Nadia` is not that."""
    opening = re.findall(r"\w+", fold(note))[:3]
    is_anothers = HAS_AN_AGENT.search(note) or ("avec" not in opening and any(word in people for word in opening))
    is_either_way = opening[0].startswith(tuple(WORDS["either_way"].split()))
    is_a_roles = _names_a_deed(note) and not set(WORDS["roles"].split()).isdisjoint(re.findall(r"\w+", fold(note))[:4])
    return not (is_anothers or is_either_way or is_a_roles) and opening[0] not in GLUE and not opening[0].isdecimal()


def _places(noted: list[Word], written: list[Word], opens_with_a_deed: bool) -> list[int] | None:
    """Find where each word of the note went. Only the first may move: `Ajout de X` becomes `X a été ajouté`."""
    places: list[int] = []
    for word in noted[1:]:
        later = range(places[-1] + 1 if places else 0, len(written))
        if (place := next((at for at in later if _is_same(word, written[at])), None)) is None:
            return None
        places.append(place)
    root = WORDS["verbs"].get(noted[0].text) or NOUN_ENDING.sub("", noted[0].text, count=1)
    for at in range(len(written) if opens_with_a_deed or not places else places[0]):
        is_its_verb = opens_with_a_deed and written[at].text.startswith(root) and is_common(written[at].text)
        may_stand_here = not places or at < places[0] or "ete" in written[at].glue
        if at not in places and may_stand_here and (is_its_verb or _is_same(noted[0], written[at])):
            return [at, *places]
    return None


def _keeps_its_role(noted: Word, written: Word, people: Container[str]) -> bool:
    """`Dalle coulée` is not `la dalle a coulé`, and `agence de Tours` is not `agence à Tours`."""
    is_made_active = written.glue[-1:] in (("a",), ("ont",)) and not noted.glue and PARTICIPLE.search(noted.spelled)
    if is_made_active and noted.follows and noted.follows not in people and noted.follows not in WE:
        return False
    if "en" in noted.glue and noted.text.endswith("ant") and written.text != noted.text:  # `en changeant`
        return False
    becomes_a_target = "à" in written.glue and not noted.glue and noted.text.isdecimal()  # `baissé 20 %`
    gained = set(written.glue) - set(noted.glue)
    gains_a_pronoun = {"s", "se", "il"} & gained and "y" not in written.glue
    loses_a_preposition = any(forms & set(noted.glue) and forms.isdisjoint(written.glue) for forms in PREPOSITIONS)
    changes_agreement = PARTICIPLE.search(noted.spelled) and noted.spelled != written.spelled and not written.glue
    # In a list, or after a figure, the model cannot tell what a word belongs to.
    is_a_guess = {"un", "une"} & gained or ("ete" in gained and noted.follows in WORDS["after_a_figure"].split())
    changes_gender = any(one & set(noted.glue) and other & gained for one, other in permutations(GENDERS))
    faults = (becomes_a_target, gains_a_pronoun, loses_a_preposition, changes_agreement, is_a_guess, changes_gender)
    return not any(faults)


def _misreads_the_opening(
    noted: list[Word], written: list[Word], places: list[int], is_a_deed: bool, is_mine: bool
) -> bool:
    """A note that opens with its verb has left out a subject or an object, which the model cannot know."""
    gains_a_subject = "il" in written[0].glue and "il" not in noted[0].glue and "y" not in written[0].glue
    lacks_an_object = is_mine and (len(noted) < 2 or noted[1].text in WEEKDAYS)
    # `Rédaction du rapport` may go on for weeks, and `j'ai rédigé le rapport` says that it is done.
    ends_a_task = is_a_deed and len(noted) <= SHORTEST_TASK and written[places[0]].text != noted[0].text
    return gains_a_subject or lacks_an_object or ends_a_task


def is_faithful(note: str, edit: str, people: Container[str], names: Container[str] = ()) -> bool:
    """The edit must have all the note's words of substance, in their order, and no other. Names are folded."""
    noted, written, is_a_deed = _words(note), _words(edit), _names_a_deed(note)
    if not noted or not written or UNSETTLED.search(fold(note)):
        return False
    if any(name not in edit for name in re.findall(r"[A-Z]\w+", note) if fold(name) in names):
        return False
    if is_mine := written[0].text == "j" and noted[0].text not in WE:
        if not _may_be_mine(note, people):
            return False
        written = written[1:]
    if (places := _places(noted, written, is_a_deed)) is None:
        return False
    if _misreads_the_opening(noted, written, places, is_a_deed, is_mine):
        return False
    added = [one for at, one in enumerate(written) if at not in places and one.text not in MAY_BE_ADDED]
    # `A été réalisé` may only be a guess, and `et réalisé` is one deed more.
    is_empty = all(stem(one.text) in EMPTY_VERBS and {"et", "ete"}.isdisjoint(one.glue) for one in added)
    if any(
        word.text in names and set(written[at].glue) - set(word.glue) & {"le", "la"}
        for word, at in zip(noted, places, strict=True)
    ):
        return False
    pairs = list(zip(noted, places, strict=True))[2 if is_a_deed else 1 :]
    return len(added) <= 1 and is_empty and all(_keeps_its_role(word, written[at], people) for word, at in pairs)


def keeps_the_facts(text: str, translation: str, known_names: Container[str]) -> bool:
    """Across languages, only names and figures can be compared."""
    said, translated = (
        sorted(re.findall(r"\d+", re.sub(r"(?<=\d)[\s,.](?=\d)", "", one))) for one in (text, translation)
    )
    names = [name.text for name in find_names(text, known_names) if fold(name.text).split()[0] in known_names]
    return said == translated and all(fold(name) in fold(translation) for name in names)
