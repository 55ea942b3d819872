"""The documented phrases. Like a command, each counts only when it is the whole message, so none is misread."""

import re

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.outline import Outline
from AgentReact.report.slides import DefenceOrder, Redo
from AgentReact.report.titles import title_key
from AgentReact.tools.parts import Place
from AgentReact.writers.orders import Action, Order
from RAG.language.text import fold, parse_ranges

LISTED = (
    "« rédige mon rapport », « continue », « raccourcis la partie 3 », « développe la partie 3 », "
    "« ajoute la semaine 9 », « supprime la partie 2 », « déplace la partie 4 avant la partie 2 », "
    "« lis la partie 1 », « intègre mes réponses », « traite les commentaires », « prépare ma soutenance », "
    "« fais-en 25 pages », et les questions sur vos notes"
)
FIXED_PHRASES = {
    "redige mon rapport": Action.WRITE,
    "redige mon rapport de stage": Action.WRITE,
    "continue": Action.WRITE,
    "fais le plan": Action.REPLAN,
    "refais le plan": Action.REPLAN,
    "integre mes reponses": Action.ADD_ANSWERS,
    "traite les commentaires": Action.COMMENTS,
}
VERBS = {"raccourcis": Action.SHORTEN, "developpe": Action.EXPAND, "supprime": Action.REMOVE, "lis": Action.READ}
PLACES: dict[str, Place] = {"avant": "before", "apres": "after", "dans": "inside"}
REDONE: dict[str, Redo] = {
    "refais la soutenance": "both",
    "refais les diapositives": "slides",
    "refais les questions": "questions",
}
PART_NUMBER = re.compile(r"(?:la )?partie (\d+(?:\.\d+)*)")
MOVES_A_PART = re.compile(r"deplace (.+?) (avant|apres|dans) (.+)")
ADDS_WEEKS = re.compile(r"ajoute (?:la semaine|les semaines) (\d(?:[\d, -]|et)*)")
ASKS_FOR_PAGES = re.compile(r"fais[- ]en (\d{1,3}) pages(?:,? pret a rendre)?")
PREPARES_THE_DEFENCE = re.compile(r"prepare ma soutenance(?: de (\d{1,3}) minutes)?")
MOVES_A_SLIDE = re.compile(r"supprime la diapo (\d{1,3})|deplace la diapo (\d{1,3}) (avant|apres) la (\d{1,3})")
ORDERS_THE_REPORT = re.compile(r"(?<!pas )(?<!ne )(?<!n')\b(?:redig|ecri)\w*(?:-moi)? (?:un|mon|le) rapport\b")


def _normalised(message: str) -> str:
    """Spell the message without its case, its accents and its last punctuation."""
    return " ".join(fold(message).split()).rstrip(" .!")


def _part_named(name: str, report: Outline) -> str:
    """Return the number in `la partie 3`, or the name of the part that has this very title, or nothing."""
    if number := PART_NUMBER.fullmatch(name):
        return number[1]
    titles = {title_key(name.removeprefix(opening)) for opening in ("", "la partie ", "la ", "le ", "les ", "l'")}
    return next((part.name for part in report.parts if title_key(part.title) in titles), "")


def documented_order(message: str, report: Outline) -> Order | None:
    """Return the message's order, if it is one of the documented phrases about the report."""
    text = _normalised(message)
    verb, _, rest = text.partition(" ")
    if text in FIXED_PHRASES:
        return Order(action=FIXED_PHRASES[text])
    if verb in VERBS and (part := _part_named(rest, report)):
        return Order(action=VERBS[verb], parts=[part])
    if pages := ASKS_FOR_PAGES.fullmatch(text):
        return Order(action=Action.LAYOUT, pages=int(pages[1]))
    if weeks := ADDS_WEEKS.fullmatch(text):
        return Order(action=Action.ADD_WEEKS, weeks=parse_ranges(weeks[1]))
    if move := MOVES_A_PART.fullmatch(text):
        part, target = _part_named(move[1], report), _part_named(move[3], report)
        if part and target:
            return Order(action=Action.MOVE, parts=[part, target], place=PLACES[move[2]])
    return None


def documented_defence_order(message: str) -> DefenceOrder | None:
    """Return the message's order, if it is one of the documented phrases about the defence."""
    text = _normalised(message)
    if text in REDONE:
        return DefenceOrder(redo=REDONE[text])
    if prepares := PREPARES_THE_DEFENCE.fullmatch(text):
        return DefenceOrder(minutes=int(prepares[1] or 0))
    if move := MOVES_A_SLIDE.fullmatch(text):
        target = int(move[4]) if move[4] else None
        return DefenceOrder(moved_slide=int(move[1] or move[2]), target=target, after=move[3] == "apres")
    return None


def plainly_asks_for_writing(message: str, snapshot: Snapshot) -> bool:
    """Tell whether the message clearly asks for text in the report. Used to judge a model's reply, never to route."""
    order = documented_order(message, snapshot.report)
    if order and order.action in (Action.SHORTEN, Action.EXPAND, Action.ADD_WEEKS):
        return True
    orders_the_report = ORDERS_THE_REPORT.search(fold(message)) or (order and order.action is Action.WRITE)
    return bool(orders_the_report) and snapshot.is_unfinished
