"""Whether a small model's version of a note says what the note says, and no more.

It is strict on purpose: refusing a good edit costs some polish, and letting a bad one through costs the truth.
"""

import re
from collections.abc import Container
from dataclasses import dataclass

from rapidfuzz.distance import Prefix

from RAG.language.names import find_names, is_common
from RAG.language.quantities import find_quantities
from RAG.language.text import STOP_WORDS, fold, stem

TOKEN = re.compile(r"\[[^\[\]]*\]|`[^`]*`|(?:(?<![\w)])[-+−]|(?<=\w)\+)?\d+(?:[.,]\d+)?|[^\W\d_]+|[%€$°<>≤≥~≈±?]")
# Words that carry no fact: a sentence may gain or lose them, though not the prepositions that it had.
GLUE = frozenset(
    """le la les l un une de du des d a à au aux en et ne n y il c ce s se qui que qu
    ai as avons ont avait avais avions avaient est sont suis sommes etait etaient ete""".split()
)
PREPOSITIONS = [{"de", "du", "des", "d"}, {"à", "au", "aux"}, {"en"}]
AUXILIARIES = {"ai", "a", "as", "avons", "ont", "ete"}
MAY_BE_ADDED = frozenset("avec lors dans ou cela eu lieu".split())
# One of these may make a sentence of a noun: `Contrôle : 9 écarts` becomes `Le contrôle a montré 9 écarts`.
EMPTY_VERBS = frozenset(
    map(stem, "fait faite effectué réalisé montré révélé donné élevait porté consisté utilisé".split())
)
WE = frozenset("j je nous on".split())
# The same thing in two registers.
PLAINER = {
    r"\bça\b|\bca\b": "cela",
    r"\bdu coup\b": "donc",
    r"\bpar contre\b|\ben revanche\b|\btoutefois\b": "cependant",
    r"\bparce qu[e']": "car ",
    r"\bsoucis?\b": "problème",
    r"\bà peu près\b": "environ",
    r"\ben dessous de?s?\b": "sous",
    r"(?<=\d)\s(?=\d{3}\b)": "",
}
NOT_YET = re.compile(r"r(?:ai|ais|ait|aient|a|ons|ont|ions)$")  # the future and the conditional
INFINITIVE = re.compile(r"(?:er|ir|(?<!u)re)$")
PARTICIPLE = re.compile(r"ée?s?$")
HAS_AN_AGENT = re.compile(r"^\S+ (?:de |d'|du )(?:mon|ma|mes|M|Mme)\b|\bpar (?:[A-ZÉ]|l[ea'’]|une? |mon |ma )")
SHORTEST_ROOT = 3  # letters that a noun shares with its verb


@dataclass(frozen=True)
class Word:
    text: str  # folded
    spelled: str  # in lower case, with its accents
    glue: tuple[str, ...]  # between it and the word before
    follows: str


def _words(text: str) -> list[Word]:
    plain = text.lower().replace("’", "'")
    for informal, formal in PLAINER.items():
        plain = re.sub(informal, formal, plain)
    found: list[Word] = []
    glue: list[str] = []
    for spelled in TOKEN.findall(plain):
        if (token := spelled if spelled == "à" else fold(spelled)) in GLUE:
            glue.append(token)
        else:
            found.append(Word(token, spelled, tuple(glue), found[-1].text if found else ""))
            glue = []
    return found


def _is_same(noted: Word, written: Word) -> bool:
    """Allow another form of the word, or its abbreviation spelled out, but never a deed for an intention."""
    old, new = noted.text, written.text
    if old == new or {old, new} in ({"j", "je"}, {"on", "nous"}):
        return True
    if not (old.isalpha() and new.isalpha() and is_common(new)) or new in STOP_WORDS:
        return False
    if new.startswith(old) and (noted.follows[-1:].isdecimal() or not is_common(old)):
        return True
    was_to_do = INFINITIVE.search(noted.spelled) and AUXILIARIES.isdisjoint(noted.glue)
    if was_to_do and not INFINITIVE.search(written.spelled.rstrip("s")):
        return False
    if old in STOP_WORDS or (any(NOT_YET.search(one) for one in (old, new)) and is_common(old)):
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
    return not is_anothers and opening[0] not in GLUE and not opening[0].isdecimal()


def _places(noted: list[Word], written: list[Word], opens_with_a_deed: bool) -> list[int] | None:
    """Find where each word of the note went. Only the first may move: `Ajout de X` becomes `X a été ajouté`."""
    places: list[int] = []
    for word in noted[1:]:
        later = range(places[-1] + 1 if places else 0, len(written))
        if (place := next((at for at in later if _is_same(word, written[at])), None)) is None:
            return None
        places.append(place)
    for at in range(len(written) if opens_with_a_deed or not places else places[0]):
        shares_a_root = Prefix.similarity(noted[0].text, written[at].text) >= SHORTEST_ROOT
        is_its_verb = opens_with_a_deed and shares_a_root and is_common(written[at].text)
        if at not in places and (is_its_verb or _is_same(noted[0], written[at])):
            return [at, *places]
    return None


def _keeps_its_role(noted: Word, written: Word, people: Container[str]) -> bool:
    """`Dalle coulée` is not `la dalle a coulé`, and `agence de Tours` is not `agence à Tours`."""
    is_made_active = written.glue[-1:] in (("a",), ("ont",)) and not noted.glue and PARTICIPLE.search(noted.spelled)
    if is_made_active and noted.follows and noted.follows not in people and noted.follows not in WE:
        return False
    return all(not forms.isdisjoint(written.glue) for forms in PREPOSITIONS if not forms.isdisjoint(noted.glue))


def is_faithful(note: str, edit: str, people: Container[str]) -> bool:
    """The edit must have all the note's words of substance, in their order, and no other. `people` are folded."""
    noted, written, is_a_deed = _words(note), _words(edit), _names_a_deed(note)
    if not noted or not written:
        return False
    if written[0].text in ("j", "nous") and noted[0].text not in WE:
        if not _may_be_mine(note, people):
            return False
        written = written[1:]
    if (places := _places(noted, written, is_a_deed)) is None:
        return False
    added = [one.text for at, one in enumerate(written) if at not in places and one.text not in MAY_BE_ADDED]
    pairs = list(zip(noted, places, strict=True))[2 if is_a_deed else 1 :]
    return (
        len(added) <= 1
        and all(stem(word) in EMPTY_VERBS for word in added)
        and all(_keeps_its_role(word, written[at], people) for word, at in pairs)
    )


def keeps_the_facts(text: str, translation: str, known_names: Container[str]) -> bool:
    """Across languages, only names and figures can be compared."""
    text, translation = (re.sub(r"(?<=\d),(?=\d{3}\b)", "", each) for each in (text, translation))
    said, translated = ({one.value for one in find_quantities(each) if one.value > 2} for each in (text, translation))
    names = [name.text for name in find_names(text, known_names) if fold(name.text).split()[0] in known_names]
    return said == translated and all(fold(name) in fold(translation) for name in names)
