"""The requests that code can understand by itself: as a tool call, or as revisions for a pen to make."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from langchain_core.messages import ToolCall

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline, Part
from AgentReact.report.titles import title_key
from AgentReact.tools.parts import move_part, remove_part
from AgentReact.tools.reading import read_part
from AgentReact.tools.searching import search_in_files
from RAG.language.text import STOP_WORDS, fold, parse_ranges, words


class Wish(Enum):
    """A request that names nothing to change."""

    WRITE = auto()
    UNCLEAR_CHANGE = auto()
    UNKNOWN = auto()


class Change(Enum):
    SHORTEN = r"raccourci|abrege|redui|condense|plus court|trop long|shorten"
    TRANSLATE = r"tradui|translate|en anglais|en francais"
    EXPAND = r"developpe|allonge|etoffe|complete|plus long|trop court|ajoute|integre|expand"
    POLISH = r"reecri|reformule|corrige|ameliore|soigne|orthographe|fautes|rewrite"
    OTHER = r"modifie|change|remplace|rends|precise|supprime|retire|enleve|efface"


@dataclass(frozen=True)
class Revision:
    title: str  # as `append_part_to_report` finds it
    text: str
    instruction: str
    change: Change = Change.OTHER
    weeks: tuple[int, ...] = ()  # to draw on
    is_new: bool = False  # The report does not have this part yet.


WRITE = re.compile(r"\b(?:redig|ecri|continu|repren|poursui|commenc|gener|termin|finis|vas-y|go\b|suite|plan\b|write)")
QUESTION = re.compile(r"^(?:cherche|trouve|recherche|quand|quel|qui|comment|combien|pourquoi|ou |qu'|que )|\?\s*$")
REMOVE = re.compile(r"supprime|retire|enleve|efface|remove|delete")
MOVE = re.compile(r"deplace|\bmove")
READ = re.compile(r"\b(?:lis|montre|affiche|read|show)\b")
NEW_PART = re.compile(r"(?i)\bune (?:nouvelle )?(?:partie|section) (?:sur|intitulée) [«\" ]*([^»\".]+)")
THE_WHOLE = re.compile(r"\b(?:rapport|tout|toutes les parties|report)\b")
POLITE = {"partie", "section", "chapitre", "part", "rapport", "stp", "svp", "plait", "merci", "please", "entiere"}
OPENING = 60  # characters: further on, a verb is part of what is asked, and not the order


def named_parts(request: str, outline: Outline) -> list[Part]:
    """Return them in the order in which the request names them, by number or by title."""
    text = f" {' '.join(words(request))} "
    numbers = re.findall(r"\b(?:parties?|sections?|chapitres?|part|la) (\d+(?:\.\d+)*)", fold(request))
    found = {text.find(f" {one.number.replace('.', ' ')} "): one for one in outline.parts if one.number in numbers}
    found |= {text.find(f" {key} "): part for part in outline.parts if f" {(key := title_key(part.title))} " in text}
    return [found[position] for position in sorted(found)]


def change_in(instruction: str) -> Change | None:
    return next((change for change in Change if re.search(change.value, fold(instruction)[:OPENING])), None)


def _name(part: Part) -> str:
    return part.number or part.title


def adding_weeks(weeks: list[int], instruction: str, now: Snapshot) -> list[Revision]:
    """Give each week to a written mission that the plan gives it to, or else to the nearest in time."""
    written = {title_key(part.title): part for part in now.report.top_parts}
    missions = [one for one in now.plan if one.kind == Kind.MISSION and title_key(one.title) in written]
    homes: dict[Part, list[int]] = {}
    for week in weeks if missions else []:
        nearest = min(missions, key=lambda one: min((abs(week - own) for own in one.weeks), default=1))
        homes.setdefault(written[title_key(nearest.title)], []).append(week)
    return [
        Revision(_name(part), now.report.body(part), instruction, Change.EXPAND, tuple(own))
        for part, own in homes.items()
    ]


def _one_call(request: str, parts: list[Part]) -> ToolCall | None:
    opening, folded = fold(request)[:OPENING], fold(request)
    if MOVE.search(opening) and len(parts) > 1:
        where = "before" if "avant" in folded else "inside" if " dans " in folded else "after"
        return move_part.called_with(title=_name(parts[0]), where=where, target=_name(parts[1]))
    # `Supprime la dernière phrase de la partie 2` must not remove the part.
    if REMOVE.search(opening) and len(set(words(request)) - set(words(parts[0].label)) - STOP_WORDS - POLITE) == 1:
        return remove_part.called_with(title=_name(parts[0]))
    return read_part.called_with(title=_name(parts[0])) if READ.search(opening) and not change_in(request) else None


def _revisions(request: str, parts: list[Part], change: Change, now: Snapshot) -> list[Revision]:
    weeks = parse_ranges(named[0]) if (named := re.search(r"\b(?:semaines? |s(?=\d)).*", fold(request))) else []
    if not parts and change is Change.EXPAND and weeks:
        return adding_weeks(weeks, request, now)
    if not parts and THE_WHOLE.search(fold(request)) and not now.remaining:
        parts = [part for part in now.report.top_parts if part.spec.states_facts]
    outermost = [part for part in dict.fromkeys(parts) if part.parent not in parts]
    return [Revision(_name(part), now.report.body(part), request, change, tuple(weeks)) for part in outermost]


def understand(request: str, now: Snapshot) -> ToolCall | list[Revision] | Wish:
    folded, parts, change = fold(request).strip(), named_parts(request, now.report), change_in(request)
    if new := NEW_PART.search(request):
        return [Revision(new[1][0].upper() + new[1][1:].strip(), "", request, is_new=True)]
    if parts and (call := _one_call(request, parts)):
        return call
    is_question = QUESTION.search(folded) and not re.search(r"\b(?:redige|ecri[rs])", folded)
    # `Rédige la suite, après l'introduction` names a part, and asks for no change to it.
    goes_on = WRITE.match(folded) and (now.remaining or not parts)
    is_revision = not goes_on and (change or (parts and not is_question))
    if is_revision and (revisions := _revisions(request, parts, change or Change.OTHER, now)):
        return revisions
    if is_question:
        return search_in_files.called_with(query=re.sub(r"(?i)^(?:re)?(?:cherche|trouve) ", "", request.strip()))
    if (change or MOVE.search(folded)) and not WRITE.search(folded.replace("reecri", "")):
        return Wish.UNCLEAR_CHANGE
    return Wish.WRITE if WRITE.search(folded) or "rapport" in folded else Wish.UNKNOWN


def asks_for_writing(request: str, now: Snapshot) -> bool:
    """Whether the request plainly cannot be served without a change to the plan or the report."""
    if isinstance(wish := understand(request, now), list):
        return bool(change_in(request) or WRITE.search(fold(request)))
    return wish is Wish.WRITE and bool(WRITE.search(fold(request))) and bool(now.remaining or not now.report.parts)
