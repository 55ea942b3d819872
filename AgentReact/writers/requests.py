"""The requests that code can understand by itself: as a tool call, or as revisions for a pen to make."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from langchain_core.messages import ToolCall

from AgentReact.evidence.coverage import unused_answers
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.prompts.templates import prompt
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline, Part
from AgentReact.report.titles import title_key
from AgentReact.tools.parts import append_part_to_report, move_part, remove_part
from AgentReact.tools.reading import read_part
from AgentReact.tools.searching import search_in_files
from AgentReact.tools.todo import keep_preference
from RAG.language.text import fold, padded, parse_ranges, words


class Wish(Enum):
    """A request that names nothing to change."""

    WRITE = auto()
    REPLAN = auto()
    COMMENTS = auto()
    UNCLEAR_CHANGE = auto()
    UNKNOWN = auto()


class Change(Enum):
    ANSWERS = r"(?:integre|ajoute|utilise)\w* (?:mes|les|nos) (?:reponses|complements)"
    SHORTEN = r"raccourci|abrege|redui|condense|plus court|trop long|shorten"
    TRANSLATE = r"tradui|translate|en anglais|en francais"
    EXPAND = r"developpe|allonge|etoffe|complete|plus long|trop court|ajoute|integre|expand"
    POLISH = r"reecri|reformule|corrige|ameliore|soigne|orthographe|fautes|rewrite"
    OTHER = (
        r"modifie|change|remplace|rends|precise|supprime|retire|enleve|efface|deplace|parle|insiste|mets|explique|dis "
        r"|fais|evite|redige|ecris"
    )


@dataclass(frozen=True)
class Revision:
    title: str  # as `append_part_to_report` finds it
    text: str
    instruction: str
    change: Change = Change.OTHER
    weeks: tuple[int, ...] = ()  # to draw on
    is_new: bool = False  # The report does not have this part yet.


WRITE = re.compile(r"\b(?:redig|ecri|continu|repren|poursui|commenc|gener|termin|finis|vas-y|go\b|suite|write)")
ORDERS_THE_REPORT = re.compile(r"(?<!pas )(?<!ne )(?<!n')\b(?:redig|ecri)\w*(?:-moi)? (?:un|mon|le) rapport\b")
REPLAN = re.compile(r"(?:refai|change|modifie|revoi|propose|fais).{0,20}\bplan\b")
COMMENTS = re.compile(
    r"(?:trait|repon|pren|regard|applique|integre|corrige|passe|vo[iy]|occupe|tien|address)\w*\b.{0,25}"
    r"\b(?:commentaire|comment|remarque|annotation|retour)s\b"
)
COURTESY = re.compile(
    r"(?:(?:bonjour|salut|ok|oui|alors|maintenant|stp|svp|s'il (?:te|vous) plait|(?:peux|pourrais)-tu|tu peux"
    r"|(?:pouvez|pourriez)-vous|merci de|je veux que tu|please)[ ,!.]+)*(?:me |m')?"
)
QUESTION = re.compile(r"^(?:cherche|trouve|recherche|quand|quel|qui|comment|combien|pourquoi|ou |qu'|que )|\?\s*$")
FORBIDS = re.compile(r"n(?:e |')|surtout pas|pas ")
REMOVE = re.compile(r"(?:supprime|retire|enleve|efface|remove|delete)\w*")
MOVE = re.compile(r"(?:deplace|move)\w* (avant|apres|dans|before|after|inside)")
PLACES = {"avant": "before", "apres": "after", "dans": "inside"}
READ = re.compile(r"(?:lis|lire|montre|affiche|read|show)\w*")
NEW_PART = re.compile(
    r"(?i)(?:ajoute|cr[ée]e|ins[èe]re)\w* une (?:nouvelle )?(?:partie|section) (?:sur|intitulée) [«\" ]*([^»\".?]+)"
)
NUMBERED = re.compile(
    r"\b(?:parties?|sections?|chapitres?|part|la) (\d+(?:\.\d+)*(?:(?:, | et (?:la )?)\d+(?:\.\d+)*)*)"
)
THE_WHOLE = re.compile(r"\b(?:rapport|tout|toutes les parties|report)\b")
STYLE = re.compile(
    r"\b(?:(?:un|le|du|ce|de) ton|style|registre|recul|soutenu|familier|sobre|formel|(?:au|le|les|en|a|par|des) \W{0,2}"
    r"(?:nous|je|passe|present|feminin|masculin)|(?:premiere|troisieme) personne"
    r"|phrases? (?:plus |moins )?(?:courte|longue)|jargon|anglicisme)s?\b"
)
PICTURE = re.compile(r"(?i)\S+\.(?:png|jpe?g|gif|webp|bmp|tiff?)\b")
AROUND_A_NAME = frozenset(
    "la le l du de mon moi the partie section chapitre part rapport entiere stp svp s il te plait merci please".split()
)


def _numbers(request: str) -> list[str]:
    return re.findall(r"\d+(?:\.\d+)*", " ".join(NUMBERED.findall(fold(request))))


def named_parts(request: str, outline: Outline) -> list[Part]:
    """Return them in the order in which the request names them, by number or by title."""
    text = padded(request)
    numbers = _numbers(request)
    # The same words at the same places, but `3.1` keeps its dot: it does not name part 3.
    dotted = " ".join(["", *re.findall(r"(?:[^\W_]|(?<=\d)\.(?=\d))+", fold(request)), ""])
    found = {dotted.find(f" {one.number} "): one for one in outline.parts if one.number in numbers}
    found |= {text.find(f" {key} "): part for part in outline.parts if f" {(key := title_key(part.title))} " in text}
    return [found[position] for position in sorted(found)]


def change_in(instruction: str) -> Change | None:
    """The first verb is the order. A later one is part of what is asked."""
    found = {
        match.start(): one for one in reversed(Change) if (match := re.search(rf"\b(?:{one.value})", fold(instruction)))
    }
    return found[min(found)] if found else None


def adding_weeks(weeks: list[int], instruction: str, snapshot: Snapshot) -> list[Revision]:
    """Give each week to a written mission that the plan gives it to, or else to the nearest in time."""
    written = {title_key(part.title): part for part in snapshot.report.top_parts}
    missions = [one for one in snapshot.plan if one.kind == Kind.MISSION and title_key(one.title) in written]
    homes: dict[Part, list[int]] = {}
    for week in weeks if missions else []:
        nearest = min(missions, key=lambda one: min((abs(week - own) for own in one.weeks), default=1))
        homes.setdefault(written[title_key(nearest.title)], []).append(week)
    return [
        Revision(part.name, snapshot.report.body(part), instruction, Change.EXPAND, tuple(own))
        for part, own in homes.items()
    ]


def _one_call(order: str, parts: list[Part]) -> ToolCall | None:
    """The order must be a verb and the names of parts: `Supprime les « je » de la partie 2` removes no part."""
    named = {word for part in parts for word in words(part.label)}
    verb, *others = words(order)
    rest = " ".join(
        [verb, *(word for word in others if word not in AROUND_A_NAME and (word in PLACES or word not in named))]
    )
    if len(parts) == 2 and (move := MOVE.fullmatch(rest)):
        return move_part.called_with(title=parts[0].name, where=PLACES.get(move[1], move[1]), target=parts[1].name)
    if len(parts) == 1 and REMOVE.fullmatch(rest):
        return remove_part.called_with(title=parts[0].name)
    return read_part.called_with(title=parts[0].name) if READ.fullmatch(verb) else None


def _revisions(request: str, parts: list[Part], change: Change, snapshot: Snapshot) -> list[Revision]:
    weeks = parse_ranges(named[0]) if (named := re.search(r"\b(?:semaines? |s(?=\d)).*", fold(request))) else []
    if set(_numbers(request)) - {part.number for part in parts}:
        return []
    if not parts and change is Change.EXPAND and weeks:
        return adding_weeks(weeks, request, snapshot)
    if not parts and THE_WHOLE.search(fold(request)) and not snapshot.remaining:
        parts = [part for part in snapshot.report.top_parts if part.spec.states_facts]
    outermost = [part for part in dict.fromkeys(parts) if part.parent not in parts]
    return [Revision(part.name, snapshot.report.body(part), request, change, tuple(weeks)) for part in outermost]


def orders_the_report(request: str) -> bool:
    """Tell whether the request asks for the report to be written, in any of its sentences."""
    order = order_in(request)
    return bool(ORDERS_THE_REPORT.search(order)) and not QUESTION.match(order)


def is_a_preference(request: str, snapshot: Snapshot) -> bool:
    """Whether it is about the manner of the whole report."""
    order = order_in(request)
    is_a_first_order = WRITE.match(order) and THE_WHOLE.search(order) and snapshot.is_unfinished
    is_something_else = named_parts(request, snapshot.report) or QUESTION.search(order) or is_a_first_order
    return bool(STYLE.search(order)) and not is_something_else


def _with_the_answers(snapshot: Snapshot) -> list[Revision]:
    parts = filter(None, (snapshot.report.find(section.title) for section, _ in unused_answers(snapshot)))
    told = prompt("replies/add_answers")
    return [Revision(part.name, snapshot.report.body(part), told, Change.ANSWERS) for part in dict.fromkeys(parts)]


def _with_a_picture(request: str, path: str, part: Part, snapshot: Snapshot) -> ToolCall:
    """Its caption is what the request has in quotation marks, or else the file's name."""
    quoted = re.search(r"[«\"] ?([^«»\"]{3,200}?) ?[»\"]", request.replace(path, ""))
    caption = quoted[1] if quoted else re.sub(r"[-_]", " ", path.rpartition("/")[2].rpartition(".")[0])
    return append_part_to_report.called_with(
        title=part.name, content=f"{snapshot.report.body(part)}\n\n![{caption}]({path})"
    )


def order_in(request: str) -> str:
    """Return it folded, from its verb on. `Peux-tu … ?` is an order, and no question."""
    folded = fold(request).strip()
    order = COURTESY.sub("", folded, count=1)
    return order.rstrip(" ?") if re.search(r"peux|pourr|pouvez", folded[: len(folded) - len(order)]) else order


def understand(request: str, snapshot: Snapshot) -> ToolCall | list[Revision] | Wish:
    order, parts, change = order_in(request), named_parts(request, snapshot.report), change_in(request)
    if snapshot.is_unfinished and orders_the_report(request):
        return Wish.WRITE
    goes_on = order.startswith("continu") and snapshot.open_comments and not snapshot.remaining
    if goes_on or (COMMENTS.match(order) and (snapshot.comments or not parts)):
        return Wish.COMMENTS
    if is_a_preference(request, snapshot):
        prose = [
            part for part in snapshot.report.top_parts if part.spec.in_body or part.kind in (Kind.THANKS, Kind.SUMMARY)
        ]
        revisions = [Revision(part.name, snapshot.report.body(part), request) for part in prose]
        return revisions or keep_preference.called_with(quote=request)
    if change is Change.ANSWERS:
        return _with_the_answers(snapshot) or Wish.UNCLEAR_CHANGE
    if (picture := PICTURE.search(request)) and len(parts) == 1 and re.match(r"ajoute|insere|mets|place", order):
        return _with_a_picture(request, picture[0].strip("«\"'"), parts[0], snapshot)
    if not words(order) or FORBIDS.match(order):
        return Wish.UNKNOWN
    if QUESTION.search(order) and not WRITE.match(order):
        return search_in_files.called_with(query=re.sub(r"(?i)^(?:re)?(?:cherche|trouve) ", "", request.strip()))
    if REPLAN.match(order):
        return Wish.REPLAN if snapshot.plan else Wish.WRITE
    # `Rédige la suite, après l'introduction` names a part, and asks for no change to it.
    if WRITE.match(order) and (snapshot.remaining or not parts):
        return Wish.WRITE
    if new := NEW_PART.search(request):
        return [Revision(new[1][0].upper() + new[1][1:].strip(), "", request, is_new=True)]
    if parts and (call := _one_call(order, parts)):
        return call
    if change and (revisions := _revisions(request, parts, change, snapshot)):
        return revisions
    if WRITE.search(order) or ("rapport" in order and not snapshot.report.parts):
        return Wish.WRITE
    return Wish.UNCLEAR_CHANGE if change else Wish.UNKNOWN


def asks_for_writing(request: str, snapshot: Snapshot) -> bool:
    """Whether the request opens with an order that only a change to the plan or the report can serve."""
    order, wish = order_in(request), understand(request, snapshot)
    if isinstance(wish, list):
        return any(re.match(change.value, order) for change in Change if change is not Change.OTHER)
    is_an_order = orders_the_report(request) or bool(re.match(r"redig|ecri|continu|poursui|write", order))
    return wish is Wish.WRITE and snapshot.is_unfinished and is_an_order
