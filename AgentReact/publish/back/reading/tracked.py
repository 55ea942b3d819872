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


def _words_of(mark: Any) -> str:
    holder = name_of(mark.getparent())
    if holder in ("rPr", "trPr"):
        return " ¶ " if holder == "rPr" and name_of(mark.getparent().getparent()) == "pPr" else ""
    shown = {qn("w:drawing"): "[image]", qn("w:footnoteReference"): "[note]"}
    return "".join(shown.get(one.tag) or one.text or "" for one in mark.iter(*TEXTS, *shown))


def _in_reading_order(root: Any) -> list[Any]:
    """A paragraph's own mark is stored at its start, and stands at its end."""
    found, waiting = list[Any](), list[Any]()
    for node in root.iter(qn("w:p"), qn("w:tr"), *TAGS, *TEXTS):
        if node.tag in (qn("w:p"), qn("w:tr")):
            found, waiting = [*found, *waiting] if waiting else found, []
            found.append(node)
        else:
            is_at_the_end = node.tag in TAGS and any(name_of(one) == "pPr" for one in node.iterancestors())
            (waiting if is_at_the_end else found).append(node)
    return found + waiting


def _is_in_a_move(mark: Any) -> bool:
    """What was edited in a moved passage goes with the move."""
    paragraph = next(mark.iterancestors(qn("w:p")), mark)
    own_marks = paragraph.findall(f"{qn('w:pPr')}/{qn('w:rPr')}/*")
    return any(name_of(one).startswith("move") for one in (mark, *mark.iterancestors(), *own_marks))


def _add(change: Tracked, mark: Any, spaces: str) -> None:
    change.marks.append(mark)
    change.removed += spaces * bool(change.removed) + _words_of(mark) * (name_of(mark) in REMOVES)
    change.added += spaces * bool(change.added) + _words_of(mark) * (name_of(mark) in ADDS)


def _changes_in(root: Any) -> list[Tracked]:
    """A change goes on over spaces, and into the next paragraph or cell if it took the end of this one."""
    changes, since, is_in_line = list[Tracked](), "", False
    for node in _in_reading_order(root):
        last = changes[-1] if changes else None
        if node.tag in TAGS:
            author, is_a_move = node.get(qn("w:author")) or "Auteur inconnu", _is_in_a_move(node)
            is_another_kind = last and last.is_a_move != is_a_move and _words_of(node).strip(" ¶")
            if not last or last.author != author or since.strip(" ") or is_another_kind:
                changes.append(Tracked(author, before=since.rpartition("\n")[2][-AROUND:], is_a_move=is_a_move))
            _add(changes[-1], node, since if changes[-1] is last else "")
            since, is_in_line = "", True
        elif node.tag not in TEXTS:
            runs_on = last and not since and name_of(last.marks[-1].getparent()) in ("trPr", "rPr")
            since, is_in_line = since + ("" if runs_on else "\n"), False
        elif not any(name_of(one) in ADDS + REMOVES for one in node.iterancestors()):
            since += node.text or ""
            if last and is_in_line:
                last.after = since[:AROUND]
    return changes


def _with_moves_joined(changes: list[Tracked]) -> list[Tracked]:
    """To accept half of a move would lose the text, or double it."""
    moves = [one for one in changes if one.is_a_move]
    arrivals = [one for one in moves if any(name_of(mark) == "moveTo" for mark in one.marks)]
    for departure in (one for one in moves if one not in arrivals):
        same_author = (one for one in arrivals if one.author == departure.author)
        if arrival := max(same_author, key=lambda one: fuzz.ratio(one.added, departure.removed), default=None):
            arrival.marks += departure.marks
            arrival.removed = ""
            changes.remove(departure)
    return changes


def tracked_changes(package: Package) -> list[Tracked]:
    return _with_moves_joined([change for root in package.roots for change in _changes_in(root)])


def _drop(node: Any) -> None:
    """A comment outlives the words that it was on."""
    if (parent := node.getparent()) is not None:
        for anchor in list(node.iter(*ANCHORS)):
            node.addprevious(anchor)
        parent.remove(node)


def _join_with_the_next(paragraph: Any) -> None:
    following = next((one for one in paragraph.itersiblings() if name_of(one) in ("p", "tbl")), None)
    if following is None or name_of(following) != "p":
        return
    own, other = paragraph.find(qn("w:pPr")), following.find(qn("w:pPr"))
    content = [one for one in paragraph if one is not own]
    following[int(other is not None) : int(other is not None)] = content
    if other is not None and any(plain_text(one) for one in content):  # The words that come first keep their style.
        following.replace(other, own)
    paragraph.getparent().remove(paragraph)


def _restore_format(mark: Any) -> None:
    holder = mark.getparent()
    kept = [one for one in holder if name_of(one) in (*ADDS, *REMOVES, "rPr", "sectPr")]
    holder[:] = [*(one for old in mark for one in old), *kept]


def settle(decisions: dict[Tracked, bool]) -> None:
    """Accept those that are true, and refuse the others."""
    joined = []
    for mark, is_accepted in ((mark, decisions[change]) for change in decisions for mark in change.marks):
        name, holder = name_of(mark), mark.getparent()
        if holder is None:
            continue
        if name in FORMATS:
            holder.remove(mark) if is_accepted else _restore_format(mark)
        elif (name in ADDS) == is_accepted:
            for text in mark.iter(qn("w:delText"), qn("w:delInstrText")):
                text.tag = qn("w:t" if name_of(text) == "delText" else "w:instrText")
        elif name_of(holder) in ("trPr", "tcPr"):
            _drop(holder.getparent())
        elif name_of(holder) == "rPr" and name_of(holder.getparent()) == "pPr":
            joined.append(holder.getparent().getparent())
        else:
            _drop(mark)
    for paragraph in sorted(dict.fromkeys(joined), key=lambda one: one.getparent().index(one)):
        _join_with_the_next(paragraph)
