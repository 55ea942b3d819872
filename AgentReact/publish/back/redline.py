"""Marking in a DOCX, as Word's tracked changes, how it differs from an earlier one."""

from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from typing import Any

from docx.oxml.ns import qn

from AgentReact.publish.back.reading.document import DocxContent
from AgentReact.publish.back.reading.elements import NOTE, TOKEN, Element, paired, text_of
from AgentReact.publish.back.reading.formulas import formula_key, latex
from AgentReact.publish.back.reading.package import Package, name_of, plain_text
from AgentReact.publish.back.rewriting.tables import paired_rows
from AgentReact.publish.docx.xml import element
from AgentReact.report.merging.words import word_changes

FIRST_ID = 2_000_000  # past those of our bookmarks
BREAKS = {"br": "\n", "tab": "\t"}
TOO_CHANGED = 0.35  # the share of a paragraph's words below which it is shown as replaced


@dataclass
class Atom:
    """A word, a whole field, a note's call, a picture or a formula."""

    key: str
    text: str
    nodes: list[Any]


def _text_run(text: str, like: Any) -> Any:
    run = element("r", *map(deepcopy, like.findall(qn("w:rPr"))))
    run.text = text
    return run


def atoms(paragraph: Any) -> list[Atom]:
    """Its runs are cut into words, so that a mark can start at any."""
    found, is_in_a_field = list[Atom](), False
    for node in list(paragraph.iter(qn("w:r"), qn("m:oMath"))):
        marks = [one.get(qn("w:fldCharType")) for one in node.findall(qn("w:fldChar"))]
        children = [one for one in node if name_of(one) != "rPr"]
        if is_in_a_field or "begin" in marks:
            found += [] if is_in_a_field else [Atom("", "", [])]
            found[-1].nodes.append(node)
            found[-1].key = found[-1].text = found[-1].text + plain_text(node)
            is_in_a_field = "end" not in marks
        elif name_of(node) == "oMath":
            found.append(Atom(formula_key(latex(node)), latex(node), [node]))
        elif all(name_of(one) in ("t", *BREAKS) for one in children):
            for word in TOKEN.findall("".join(BREAKS.get(name_of(one)) or one.text or "" for one in children)):
                node.addprevious(run := _text_run(word, node))
                found.append(Atom(" " if word.isspace() else word, word, [run]))
            node.getparent().remove(node)
        else:
            is_a_call = node.find(qn("w:footnoteReference")) is not None
            found.append(Atom(NOTE if is_a_call else name_of(children[0]), "", [node]))
    return found


def _outermost(node: Any) -> Any:
    return node.getparent() if name_of(node.getparent()) == "oMathPara" else node


class Redline:
    def __init__(self, old: DocxContent, new: DocxContent, author: str) -> None:
        self._old, self._new, self._ids = old, new, count(FIRST_ID)
        self._signature = {"author": author, "date": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:00Z}"}

    def _mark(self, name: str, *children: Any) -> Any:
        return element(name, *children, id=next(self._ids), **self._signature)

    def _insert(self, added: list[Atom]) -> None:
        for node in (_outermost(node) for atom in added for node in atom.nodes):
            mark = node.getprevious()
            if mark is None or name_of(mark) != "ins":
                node.addprevious(mark := self._mark("ins"))
            mark.append(node)

    def _deletion(self, gone: list[Atom]) -> Any:
        """A note or a formula that is gone is shown as its text."""
        mark = self._mark("del")
        for atom in gone:
            note = self._note(atom, self._old.package)
            text = atom.text if note is None else f" ({plain_text(note)})"
            mark.append(_text_run(text or "[image]" * (atom.key == "drawing"), atom.nodes[0]))
        for node in mark.iter(qn("w:t")):
            node.tag = qn("w:delText")
        return mark

    @staticmethod
    def _note(atom: Atom, package: Package) -> Any:
        return package.note(atom.nodes[0].find(qn("w:footnoteReference"))) if atom.key == NOTE else None

    def _edit(self, old: Any, new: Any) -> None:
        before, after = atoms(deepcopy(old)), atoms(new)
        changes = word_changes([one.key for one in before], [one.key for one in after])
        kept = sum(end - start for change, start, end, _, _ in changes if change == "equal")
        if kept < TOO_CHANGED * min(len(before), len(after)):
            changes = [("replace", 0, len(before), 0, len(after))]
        for change, start, end, first, last in changes:
            if change == "equal":
                for was, snapshot in zip(before[start:end], after[first:last], strict=True):
                    if snapshot.key == NOTE:
                        self._edit(self._note(was, self._old.package)[0], self._note(snapshot, self._new.package)[0])
                continue
            if end > start and first < len(after):
                _outermost(after[first].nodes[0]).addprevious(self._deletion(before[start:end]))
            elif end > start:
                new.append(self._deletion(before[start:end]))
            self._insert(after[first:last])

    def _whole(self, node: Any, name: str) -> Any:
        """Mark a paragraph, a row or a table as inserted or as deleted."""
        for row in node.iter(qn("w:tr")):
            row.get_or_add_trPr().append(self._mark(name))
        for paragraph in node.iter(qn("w:p")):
            if name == "ins":
                self._insert(atoms(paragraph))
            else:
                paragraph[:] = [*paragraph.findall(qn("w:pPr")), self._deletion(atoms(deepcopy(paragraph)))]
                paragraph.get_or_add_pPr().remove_all("w:numPr")  # Its list is the other file's.
            paragraph.get_or_add_pPr().insert_element_before(element("rPr", self._mark(name)), "w:sectPr")
        return node

    def _table(self, old: Element, new: Element) -> None:
        was, rows = old.node.findall(qn("w:tr")), new.node.findall(qn("w:tr"))
        old_of = paired_rows(old.rows, new.rows)
        last = -1
        for at, row in enumerate(rows):
            if old_of.get(at, -1) <= last:
                self._whole(row, "ins")
                continue
            for gone in was[last + 1 : old_of[at]]:
                row.addprevious(self._whole(deepcopy(gone), "del"))
            last = old_of[at]
            if old.rows[last] != new.rows[at]:
                for before, after in zip(was[last].iter(qn("w:p")), list(row.iter(qn("w:p"))), strict=True):
                    self._edit(before, after)
        new.node.extend(self._whole(deepcopy(gone), "del") for gone in was[last + 1 :])

    def _is_the_same_one(self, old: Element, new: Element) -> bool:
        shapes = (
            (one.kind, one.level, one.picture, len(one.rows[0]) if one.rows else 0, one.caption_node is None)
            for one in (old, new)
        )
        return len(set(shapes)) == 1

    def _nodes(self, one: Element) -> list[Any]:
        found = [node for node in (one.node, one.caption_node) if node is not None]
        return found[::-1] if one.kind == "table" else found

    def mark(self) -> None:
        old, new, pairing = self._old.elements, self._new.elements, paired(self._old.elements, self._new.elements)
        last = -1
        for at, one in enumerate(new):
            was = pairing.old_of.get(at)
            if was is None or at in pairing.moved or not self._is_the_same_one(old[was], one):
                for node in self._nodes(one):
                    self._whole(node, "ins")
                continue
            self._delete(old[last + 1 : was], self._nodes(one)[0])
            last = was
            if old[was].rows != one.rows:
                self._table(old[was], one)
            elif (old[was].tokens, old[was].code) != (one.tokens, one.code):
                self._edit(old[was].node, one.node)
            if text_of(old[was].caption) != text_of(one.caption) and one.caption_node is not None:
                self._edit(old[was].caption_node, one.caption_node)
        self._delete(old[last + 1 :], self._new.package.body[-1])

    def _delete(self, gone: list[Element], before: Any) -> None:
        for node in (node for one in gone for node in self._nodes(one)):
            before.addprevious(self._whole(deepcopy(node), "del"))
