"""Negation: what a sentence denies, gives up or turns down. The constants match folded text."""

import re
from functools import lru_cache

from RAG.language.terms import terms
from RAG.language.text import fold

CLAUSE_BREAK = re.compile(
    r"[,;:()]|\b(?:mais|car|donc|puis|parce qu|puisqu|alors qu|tandis qu|avant qu|afin|pour qu|qui|dont|but"
    r"|because|so)(?:e?\b)"
    r"|\bet (?=(?:on|j'|je|nous|il|elle|le|la|les|l')\b)|\bau profit d|\ben faveur d|\bpour (?=\w+(?:er|ir|re)\b)"
)
GIVES_UP = (
    r"abandonn\w*|abandon|renonc\w*|annul\w*|ecart(?:e|ee|es|ees|er|ons)|exclu\w{0,2}|rejet[et]\w*|refus\w*"
    r"|laiss\w* tomber|(?:on |j')arrete|decid\w* de ne (?:pas|plus)|dropped|abandoned|rejected|cancelled"
    r"|decided against|gave up|ruled out"
)
NEGATES = r"pas|jamais|aucune?s?|rien|personne|ni|non|not|never|no|\w+n't|impossible|inutile"
# What follows these is what was not chosen.
SETS_ASIDE = re.compile(
    r"\b(?:plutot qu[e']|au lieu d[eu']|a la place d[eu']|sans|faute d[e']|instead of|rather than|without)"
)
PREFERS = re.compile(r"\bprefere\w* [^,;:.]{1,50}? (?:a|au|aux) ((?:\S+ ?){1,4})")  # captures the B of `préféré A à B`
# Any word of denial, failure or lack.
NEGATIVE = re.compile(
    rf"\b(?:{GIVES_UP}|{NEGATES}|n'\w+ plus|ne \w+ plus|echou\w*|echec\w*|rate\w*|trop|sinon|cede\w*"
    r"|remplac\w*|manqu\w*"
    r"|failed|absence|absente?s?|depourvu\w*|insuffisant\w*|evit\w*|empech\w*|suspendu\w*|report[ee]\w*|retir\w*"
    r"|interdi\w*)\b"
)
FIRM = re.compile(rf"(?<!pas )(?<!pas ete )(?<!jamais )\b(?:{GIVES_UP})\b")  # `abandonné`, but not `pas abandonné`
DENIES = re.compile(rf"\b(?:{GIVES_UP}|{NEGATES}|(?:n'|ne )(?=\w+ plus\b))\b")
# Phrases that only look negative: `pas mal`, `sans doute`.
NOT_A_DENIAL = re.compile(
    r"\b(?:pas (?:mal|a pas|seulement|encore)|non seulement|(?:le|un|au|premiers?|ce) pas|non(?:-\w+| conform\w*)"
    r"|pour ne (?:pas|plus)|(?:la|une|de|par) personne|pour rien|sans (?:doute|attendre|cesse|difficulte|probleme"
    r"|peine|souci|incident))\b"
)
# Captures the A of `remplacé A par B` and of `A est remplacé par B`.
REPLACED = re.compile(
    r"\bremplac\w* (?P<active>[^,;:.]{1,60}?) par\b|(?P<passive>[^,;:.]{1,60}) (?:est|sont|ete) remplac\w* par\b"
)


def clauses(text: str) -> list[str]:
    """Split the text into folded clauses, without the phrases that only look negative."""
    # `La chaux, abandonnée`: this comma ends no clause.
    text = re.sub(
        r"(?i)[,:] (?=(?:on arrête|j['’]arrête|abandon\w*|écarté\w*|c['’]est non)\b ?(?:[.,:!]|$))", " ", text
    )
    return [clause for clause in CLAUSE_BREAK.split(NOT_A_DENIAL.sub(" ", fold(text))) if clause.strip()]


def chooses(text: str) -> bool:
    """Tell whether the text picks one thing over another: `A plutôt que B`, `préféré A à B`."""
    folded = fold(text)
    return bool(re.search(r"plutot qu|au lieu d|instead of|rather than", folded) or PREFERS.search(folded))


@lru_cache(maxsize=8192)
def is_negative(text: str) -> bool:
    """Tell whether anything in the text is denied, turned down or failed."""
    folded = NOT_A_DENIAL.sub(" ", fold(text))
    return bool(NEGATIVE.search(folded) or SETS_ASIDE.search(folded) or PREFERS.search(folded))


@lru_cache(maxsize=8192)
def rejected_terms(text: str, firmly: bool = False) -> frozenset[str]:
    """Return the terms of what the text denies or turns down; with `firmly`, only of what it gives up."""
    rejected: set[str] = set()
    cue = FIRM if firmly else DENIES
    for clause in clauses(text):
        kept, *aside = SETS_ASIDE.split(clause)
        if match := cue.search(kept):
            # A bare negation bears on what follows it; a verb of giving up, on its subject too.
            scope = FIRM.sub(" ", kept) if FIRM.search(kept) else kept[match.end() :].split(" et ")[0]
            rejected |= terms(scope)
        if not firmly:
            rejected |= terms(" ".join(aside + PREFERS.findall(clause)))
        if replaced := REPLACED.search(clause):
            rejected |= terms(replaced["active"] or replaced["passive"])
    return frozenset(rejected)
