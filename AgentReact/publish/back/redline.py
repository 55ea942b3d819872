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
    """Make a run of text with the formatting of the run `like`."""
    run = element("r", *map(deepcopy, like.findall(qn("w:rPr"))))
    run.text = text
    return run


def atoms(paragraph: Any) -> list[Atom]:
    """List a paragraph's atoms. Its runs are cut into words in place, so that a mark can start at any word."""
    result: list[Atom] = []
    is_in_a_field = False
    for node in list(paragraph.iter(qn("w:r"), qn("m:oMath"))):
        field_marks = [mark.get(qn("w:fldCharType")) for mark in node.findall(qn("w:fldChar"))]
        children = [child for child in node if name_of(child) != "rPr"]
        if is_in_a_field or "begin" in field_marks:
            if not is_in_a_field:
                result.append(Atom("", "", []))
            field = result[-1]
            field.nodes.append(node)
            field.key = field.text = field.text + plain_text(node)
            is_in_a_field = "end" not in field_marks
        elif name_of(node) == "oMath":
            result.append(Atom(formula_key(latex(node)), latex(node), [node]))
        elif all(name_of(child) in ("t", *BREAKS) for child in children):
            for word in TOKEN.findall("".join(BREAKS.get(name_of(child)) or child.text or "" for child in children)):
                run = _text_run(word, node)
                node.addprevious(run)
                result.append(Atom(" " if word.isspace() else word, word, [run]))
            node.getparent().remove(node)
        else:
            is_a_call = node.find(qn("w:footnoteReference")) is not None
            result.append(Atom(NOTE if is_a_call else name_of(children[0]), "", [node]))
    return result


def _outermost(node: Any) -> Any:
    """Return the wrapper of a displayed formula, or else the node itself."""
    return node.getparent() if name_of(node.getparent()) == "oMathPara" else node


def _footnote(atom: Atom, package: Package) -> Any:
    return package.note(atom.nodes[0].find(qn("w:footnoteReference"))) if atom.key == NOTE else None


def _shape(block: Element) -> tuple[object, ...]:
    """Return what two elements must share for one to be shown as an edit of the other."""
    columns = len(block.rows[0]) if block.rows else 0
    return block.kind, block.level, block.picture, columns, block.caption_node is None


def _nodes(block: Element) -> list[Any]:
    """Return the nodes of an element in page order: a figure's caption is below it, and any other above."""
    nodes = [node for node in (block.node, block.caption_node) if node is not None]
    return nodes if block.kind == "figure" else nodes[::-1]


class Redline:
    """Writes into the new DOCX the tracked changes that lead to it from the old DOCX."""

    def __init__(self, old: DocxContent, new: DocxContent, author: str) -> None:
        self._old, self._new = old, new
        self._ids = count(FIRST_ID)
        self._signature = {"author": author, "date": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:00Z}"}

    def _new_mark(self, name: str) -> Any:
        return element(name, id=next(self._ids), **self._signature)

    def _mark_inserted(self, added: list[Atom]) -> None:
        for node in (_outermost(node) for atom in added for node in atom.nodes):
            mark = node.getprevious()
            if mark is None or name_of(mark) != "ins":
                mark = self._new_mark("ins")
                node.addprevious(mark)
            mark.append(node)

    def _deletion(self, gone: list[Atom]) -> Any:
        """Make the mark that shows these atoms as deleted. A note or a formula is shown as its text."""
        mark = self._new_mark("del")
        for atom in gone:
            if (note := _footnote(atom, self._old.package)) is not None:
                text = f" ({plain_text(note)})"
            elif atom.key == "drawing" and not atom.text:
                text = "[image]"
            else:
                text = atom.text
            mark.append(_text_run(text, atom.nodes[0]))
        for node in mark.iter(qn("w:t")):
            node.tag = qn("w:delText")
        return mark

    def _mark_paragraph(self, old: Any, new: Any) -> None:
        """Mark word by word how a paragraph and its footnotes changed."""
        before, after = atoms(deepcopy(old)), atoms(new)
        changes = word_changes([atom.key for atom in before], [atom.key for atom in after])
        kept = sum(end - start for change, start, end, _, _ in changes if change == "equal")
        if kept < TOO_CHANGED * min(len(before), len(after)):
            changes = [("replace", 0, len(before), 0, len(after))]
        for change, start, end, first, last in changes:
            if change == "equal":
                for old_atom, new_atom in zip(before[start:end], after[first:last], strict=True):
                    if new_atom.key == NOTE:
                        old_note = _footnote(old_atom, self._old.package)
                        self._mark_paragraph(old_note[0], _footnote(new_atom, self._new.package)[0])
                continue
            if end > start and first < len(after):
                _outermost(after[first].nodes[0]).addprevious(self._deletion(before[start:end]))
            elif end > start:
                new.append(self._deletion(before[start:end]))
            self._mark_inserted(after[first:last])

    def _mark_whole(self, node: Any, name: str) -> Any:
        """Mark a paragraph, a row or a table as inserted (`ins`) or as deleted (`del`)."""
        for row in node.iter(qn("w:tr")):
            row.get_or_add_trPr().append(self._new_mark(name))
        for paragraph in node.iter(qn("w:p")):
            if name == "ins":
                self._mark_inserted(atoms(paragraph))
            else:
                paragraph[:] = [*paragraph.findall(qn("w:pPr")), self._deletion(atoms(deepcopy(paragraph)))]
                paragraph.get_or_add_pPr().remove_all("w:numPr", "w:sectPr")  # These are defined in the old file only.
            paragraph.get_or_add_pPr().insert_element_before(element("rPr", self._new_mark(name)), "w:sectPr")
        return node

    def _mark_table(self, old: Element, new: Element) -> None:
        old_rows, new_rows = old.node.findall(qn("w:tr")), new.node.findall(qn("w:tr"))
        old_of = paired_rows(old.rows, new.rows)
        last_kept = -1
        for index, row in enumerate(new_rows):
            if old_of.get(index, -1) <= last_kept:
                self._mark_whole(row, "ins")
                continue
            for gone in old_rows[last_kept + 1 : old_of[index]]:
                row.addprevious(self._mark_whole(deepcopy(gone), "del"))
            last_kept = old_of[index]
            if old.rows[last_kept] != new.rows[index]:
                for before, after in zip(old_rows[last_kept].iter(qn("w:p")), list(row.iter(qn("w:p"))), strict=True):
                    self._mark_paragraph(before, after)
        new.node.extend(self._mark_whole(deepcopy(gone), "del") for gone in old_rows[last_kept + 1 :])

    def mark(self) -> None:
        """Mark every difference between the two documents."""
        olds, news = self._old.elements, self._new.elements
        pairing = paired(olds, news)
        last_kept = -1
        for index, new in enumerate(news):
            old_index = pairing.old_of.get(index)
            if old_index is None or index in pairing.moved or _shape(olds[old_index]) != _shape(new):
                for node in _nodes(new):
                    self._mark_whole(node, "ins")
                continue
            self._show_deleted(olds[last_kept + 1 : old_index], before=_nodes(new)[0])
            last_kept = old_index
            old = olds[old_index]
            if old.rows != new.rows:
                self._mark_table(old, new)
            elif (old.tokens, old.code) != (new.tokens, new.code):
                self._mark_paragraph(old.node, new.node)
            if text_of(old.caption) != text_of(new.caption) and new.caption_node is not None:
                self._mark_paragraph(old.caption_node, new.caption_node)
        self._show_deleted(olds[last_kept + 1 :], before=self._new.package.body[-1])

    def _show_deleted(self, gone: list[Element], before: Any) -> None:
        before = next(before.iterancestors(qn("w:tbl")), before)  # A figure may stand in a cell, beside another.
        for block in gone:
            for node in _nodes(block):
                before.addprevious(self._mark_whole(deepcopy(node), "del"))
