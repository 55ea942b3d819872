"""Word's tracked changes: listing them, and accepting or refusing each in the opened file."""

from dataclasses import dataclass, field
from typing import Any

from docx.oxml.ns import qn
from rapidfuzz import fuzz

from AgentReact.publish.back.reading.package import ANCHORS, TEXTS, Package, name_of, plain_text

ADDS, REMOVES = ("ins", "moveTo", "cellIns"), ("del", "moveFrom", "cellDel")
FORMATS = ("rPrChange", "pPrChange")
TAGS = [qn(f"w:{name}") for name in (*ADDS, *REMOVES, *FORMATS)]
AROUND = 40  # characters shown on each side


@dataclass(eq=False)
class Tracked:
    """What one author changed in one place: a word for another, or several paragraphs in a row."""

    author: str
    marks: list[Any] = field(default_factory=list)
    before: str = ""
    removed: str = ""
    added: str = ""
    after: str = ""
    is_a_move: bool = False


def _text_of(mark: Any) -> str:
    """Return the text that a mark adds or removes, with " ¶ " for the end of a paragraph."""
    holder = name_of(mark.getparent())
    if holder in ("rPr", "trPr"):
        return " ¶ " if _is_on_a_paragraph_end(mark) else ""
    stand_ins = {qn("w:drawing"): "[image]", qn("w:footnoteReference"): "[note]"}
    return "".join(stand_ins.get(node.tag) or node.text or "" for node in mark.iter(*TEXTS, *stand_ins))


def _is_on_a_paragraph_end(mark: Any) -> bool:
    holder = mark.getparent()
    return name_of(holder) == "rPr" and name_of(holder.getparent()) == "pPr"


def _in_reading_order(root: Any) -> list[Any]:
    """List the paragraphs, rows, marks and texts. A paragraph's own marks are stored first, but are read last."""
    ordered: list[Any] = []
    paragraph_marks: list[Any] = []
    for node in root.iter(qn("w:p"), qn("w:tr"), *TAGS, *TEXTS):
        if node.tag in (qn("w:p"), qn("w:tr")):
            ordered += [*paragraph_marks, node]
            paragraph_marks = []
        elif node.tag in TAGS and any(name_of(ancestor) == "pPr" for ancestor in node.iterancestors()):
            paragraph_marks.append(node)
        else:
            ordered.append(node)
    return ordered + paragraph_marks


def _is_in_a_move(mark: Any) -> bool:
    """Tell whether a mark is a move, or an edit inside a moved passage."""
    paragraph = next(mark.iterancestors(qn("w:p")), mark)
    paragraph_marks = paragraph.findall(f"{qn('w:pPr')}/{qn('w:rPr')}/*")
    return any(name_of(node).startswith("move") for node in (mark, *mark.iterancestors(), *paragraph_marks))


def _add_mark(change: Tracked, mark: Any, spaces: str) -> None:
    """Extend a change with a mark, and with the spaces between its previous mark and this one."""
    change.marks.append(mark)
    if change.removed:
        change.removed += spaces
    if change.added:
        change.added += spaces
    if name_of(mark) in REMOVES:
        change.removed += _text_of(mark)
    elif name_of(mark) in ADDS:
        change.added += _text_of(mark)


def _changes_in(root: Any) -> list[Tracked]:
    """Group marks into changes. A change runs over spaces, and past the end of a paragraph or row that it took."""
    changes: list[Tracked] = []
    since = ""  # the untouched text since the last mark
    is_in_line = False  # whether that mark is in the current paragraph
    for node in _in_reading_order(root):
        last = changes[-1] if changes else None
        if node.tag in TAGS:
            author = node.get(qn("w:author")) or "Auteur inconnu"
            is_a_move = _is_in_a_move(node)
            is_another_kind = last and last.is_a_move != is_a_move and _text_of(node).strip(" ¶")
            if not last or last.author != author or since.strip(" ") or is_another_kind:
                changes.append(Tracked(author, before=since.rpartition("\n")[2][-AROUND:], is_a_move=is_a_move))
            _add_mark(changes[-1], node, since)
            since, is_in_line = "", True
        elif node.tag not in TEXTS:  # A paragraph or a row starts.
            runs_on = last and not since and name_of(last.marks[-1].getparent()) in ("trPr", "rPr")
            if not runs_on:
                since += "\n"
            is_in_line = False
        elif not any(name_of(ancestor) in ADDS + REMOVES for ancestor in node.iterancestors()):
            since += node.text or ""
            if last and is_in_line:
                last.after = since[:AROUND]
    return changes


def _with_moves_joined(changes: list[Tracked]) -> list[Tracked]:
    """Make one change of the two ends of a move: to accept only one end would lose the text, or double it."""
    moves = [change for change in changes if change.is_a_move]
    arrivals = [move for move in moves if any(name_of(mark) == "moveTo" for mark in move.marks)]
    for departure in (move for move in moves if move not in arrivals):
        same_author = (move for move in arrivals if move.author == departure.author)
        if arrival := max(same_author, key=lambda move: fuzz.ratio(move.added, departure.removed), default=None):
            arrival.marks += departure.marks
            arrival.removed = ""
            changes.remove(departure)
    return changes


def tracked_changes(package: Package) -> list[Tracked]:
    return _with_moves_joined([change for root in package.roots for change in _changes_in(root)])


def _drop(node: Any) -> None:
    """Remove a node but keep its comment anchors: a comment outlives the words that it was on."""
    if (parent := node.getparent()) is not None:
        for anchor in list(node.iter(*ANCHORS)):
            node.addprevious(anchor)
        parent.remove(node)


def _join_with_the_next(paragraph: Any) -> None:
    following = next((node for node in paragraph.itersiblings() if name_of(node) in ("p", "tbl")), None)
    if following is None or name_of(following) != "p":
        return
    properties, next_properties = paragraph.find(qn("w:pPr")), following.find(qn("w:pPr"))
    content = [child for child in paragraph if child is not properties]
    start = 0 if next_properties is None else 1
    following[start:start] = content
    if next_properties is not None and any(map(plain_text, content)):  # The words that come first keep their style.
        following.replace(next_properties, properties)
    paragraph.getparent().remove(paragraph)


def _restore_format(mark: Any) -> None:
    """Refuse a change of formatting: put back the old properties, which its mark holds."""
    holder = mark.getparent()
    kept = [child for child in holder if name_of(child) in (*ADDS, *REMOVES, "rPr", "sectPr")]
    holder[:] = [*(setting for old_properties in mark for setting in old_properties), *kept]


def settle(decisions: dict[Tracked, bool]) -> None:
    """Accept in the opened file each change that maps to True, and refuse the others."""
    to_join = []
    for change, is_accepted in decisions.items():
        for mark in change.marks:
            name, holder = name_of(mark), mark.getparent()
            if holder is None:
                continue
            keeps_content = is_accepted if name in ADDS else not is_accepted
            if name in FORMATS and is_accepted:
                holder.remove(mark)
            elif name in FORMATS:
                _restore_format(mark)
            elif keeps_content:
                for text in mark.iter(qn("w:delText"), qn("w:delInstrText")):
                    text.tag = qn("w:t" if name_of(text) == "delText" else "w:instrText")
            elif name_of(holder) in ("trPr", "tcPr"):
                _drop(holder.getparent())
            elif _is_on_a_paragraph_end(mark):
                to_join.append(holder.getparent().getparent())
            else:
                _drop(mark)
    for paragraph in sorted(dict.fromkeys(to_join), key=lambda node: node.getparent().index(node)):
        _join_with_the_next(paragraph)
