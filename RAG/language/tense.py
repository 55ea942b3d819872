"""Telling by grammar alone whether a sentence narrates or explains, and whether it is in the first person."""

import re

AUXILIARY = (
    r"(?:ai|a|avons|ont|avais|avait|avions|avaient|suis|sommes|s['’]est|se sont|fut|furent"
    r"|(?:est|sont)(?= (?:\w+ )?(?:venu|allé|resté|passé|arrivé|revenu|parti|devenu|tombé|monté|descendu|sorti)))"
)
PARTICIPLE = r"(?!(?:que|qui|plus|aussi|ainsi|lui|du|au|peu)\b)\w+(?:ée?s?|ise?|ite?|u[es]?|ie?|ert|eint)\b"
COMPOUND = rf"\b{AUXILIARY} (?:\w+ ){{0,2}}?{PARTICIPLE}"  # `avons bien testé`
IMPERFECT = r"\b\w{2,}(?<!err)(?<!urr)(?<!dr)(?:ait|aient)\b(?<!fait)(?<!lait)"  # `testait`, but not `pourrait`
PAST = re.compile(rf"(?i){COMPOUND}|{IMPERFECT}|\b(?:was|were|had|(?:I|we) (?:\w+ly )?\w+ed)\b")
FIRST_PERSON = re.compile(r"(?i:\b(?:[jm]['’]|(?:je|me|moi|nous|mon|ma|mes|notre|nos|we|my|our)\b))|\bI\b")
# Participles that tell what the student took in or underwent, rather than did.
TAKES_IN = re.compile(r"lu|relu|consult|étudi|appris|découvert|compris|reçu|été|dû|prévu|learn|studi|receiv")
DEFINES = re.compile(
    r"(?i)^une? |\b(?:(?:est|sont) (?:une?|des|l[ea]s?)|permet(?:tent)?|consiste|désigne|s['’]agit|appel[éle]+s?"
    r"|peu(?:t|vent)|on|exemple|en général|is an?|allows?)\b"
)


def explains(sentence: str) -> bool:
    """Tell whether the sentence is phrased as a definition or a general truth."""
    return bool(DEFINES.search(sentence))


def is_past(sentence: str) -> bool:
    return bool(PAST.search(sentence))


def is_own_deed(sentence: str) -> bool:
    """Tell whether the writer claims an action: `j'ai déployé`, but not `j'ai lu`, which a document may support."""
    deeds = re.findall(
        rf"(?i)\b(?:j['’](?:y |en )?ai|nous (?:y |en )?avons) (?:\w+ ){{0,2}}?({PARTICIPLE})|\b(?:I|we) (\w+ed)\b",
        sentence,
    )
    return any(not TAKES_IN.match("".join(deed)) for deed in deeds)


def is_first_person(sentence: str) -> bool:
    return bool(FIRST_PERSON.search(sentence))
