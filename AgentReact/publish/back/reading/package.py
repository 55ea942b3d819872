"""A DOCX, opened in memory: its text, notes, styles, lists and links. The file itself is never written to."""

import io
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE as LINK
from docx.opc.oxml import serialize_part_xml
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from AgentReact.publish.docx.xml import MARK
from RAG.sources.readers.lines import BROKEN, Unreadable, open_archive, too_big

MOST_PARAGRAPHS = 20_000
PAGE_BREAKS = ".//w:br[@w:type='page'] | .//w:pageBreakBefore[not(@w:val='0' or @w:val='false')]"
DEEPEST_STYLE = 12
SPACING_STEP = 24  # a tenth of a line: LibreOffice rounds it
OFF = ("0", "false", "off", "none")
TEXTS = (qn("w:t"), qn("w:delText"), qn("m:t"))
ANCHORS = (qn("w:commentRangeStart"), qn("w:commentRangeEnd"), qn("w:commentReference"))


def name_of(node: Any) -> str:
    return str(node.tag).rpartition("}")[2]


def value_of(node: Any, *path: str, attribute: str = "val") -> str | None:
    """Follow Word's tags down from `node`. A tag with no value is there, and gives an empty one."""
    found = node.find("/".join(qn(f"w:{tag}") for tag in path)) if node is not None else None
    return None if found is None else str(found.get(qn(f"w:{attribute}"), ""))


def is_on(value: str | None) -> bool:
    return value is not None and value not in OFF


def plain_text(node: Any) -> str:
    paragraphs = list(node.iter(qn("w:p"))) or [node]
    return " ".join(" ".join("".join(one.text or "" for one in each.iter(*TEXTS)) for each in paragraphs).split())


class Package:
    def __init__(self, data: bytes) -> None:
        try:
            open_archive(data).close()
            self.file = docx.Document(io.BytesIO(data))
            self.body = self.file.element.find(qn("w:body"))
            self._styles = {one.get(qn("w:styleId")): one for one in self.file.styles.element.iter(qn("w:style"))}
            self.notes = {
                name: self._root(link) for name, link in (("footnote", LINK.FOOTNOTES), ("endnote", LINK.ENDNOTES))
            }
            self.comments, self._numbering = self._root(LINK.COMMENTS), self._root(LINK.NUMBERING)
            self.threads = self._root("/commentsExtended")
            count = sum(1 for _ in self.body.iter(qn("w:p")))
        except Unreadable:
            raise
        except Exception as error:  # zipfile's, lxml's or python-docx's
            raise Unreadable(BROKEN) from error
        if count > MOST_PARAGRAPHS:
            raise too_big(f"{MOST_PARAGRAPHS} paragraphes")
        # What Word keeps twice, for its older versions, is read once.
        for copy in [one for root in self.roots for one in root.iter("{*}Fallback")]:
            copy.getparent().remove(copy)

    def save(self, file: io.BytesIO) -> None:
        """python-docx keeps the notes as bytes, and would not see a change to them."""
        for name, root in self.notes.items():
            if root is not None:
                self.part(f"/{name}s")._blob = serialize_part_xml(root)
        self.file.save(file)

    def part(self, link: str) -> Any:
        found = (one for one in self.file.part.rels.values() if one.reltype.endswith(link) and not one.is_external)
        return next((one.target_part for one in found), None)

    def _root(self, link: str) -> Any:
        part = self.part(link)
        return None if part is None else part.element if hasattr(part, "element") else parse_xml(part.blob)

    @property
    def roots(self) -> list[Any]:
        return [self.body, *(root for root in self.notes.values() if root is not None)]

    @property
    def mark(self) -> str:
        names = (one.get(qn("w:name"), "") for one in self.body.iter(qn("w:bookmarkStart")))
        return next((name.removeprefix(MARK) for name in names if name.startswith(MARK)), "")

    def target(self, node: Any, key: str | None) -> Any:
        """Return a link's address, or the part that it points at."""
        story = name_of(node.getroottree().getroot())
        link = (self.file.part if story == "document" else self.part(f"/{story}")).rels.get(key)
        return link and (link.target_ref if link.is_external else link.target_part)

    def note(self, call: Any) -> Any:
        root = self.notes[name_of(call).removesuffix("Reference")]
        return (
            None if root is None else next((one for one in root if one.get(qn("w:id")) == call.get(qn("w:id"))), None)
        )

    def styles(self, style_id: str | None) -> Iterator[Any]:
        """Yield a style, then those that it is based on."""
        for _ in range(DEEPEST_STYLE):
            if (style := self._styles.get(style_id)) is None:
                return
            yield style
            style_id = value_of(style, "basedOn")

    def inherited(self, node: Any, *path: str, attribute: str = "val") -> str | None:
        """Find a setting on a paragraph or a run, or else up through its styles."""
        holders = [node, *self.styles(value_of(node, path[0], "rStyle" if path[0] == "rPr" else "pStyle"))]
        values = (value_of(one, *path, attribute=attribute) for one in holders)
        return next((value for value in values if value is not None), None)

    @cached_property
    def list_formats(self) -> dict[tuple[str, str], str | None]:
        """Give `bullet`, `decimal` or the like, by list and depth."""
        if self._numbering is None:
            return {}
        defined = {one.get(qn("w:abstractNumId")): one for one in self._numbering.iter(qn("w:abstractNum"))}
        return {
            (one.get(qn("w:numId")), level.get(qn("w:ilvl"))): value_of(level, "numFmt")
            for one in self._numbering.iter(qn("w:num"))
            for holder in (defined.get(value_of(one, "abstractNumId"), one), one)
            for level in holder.iter(qn("w:lvl"))
        }

    @property
    def page(self) -> dict[str, object]:
        """What holds for the whole document, by its French name."""
        sections = list(self.body.iter(qn("w:sectPr")))
        sides = ("top", "right", "bottom", "left")
        prose = next(
            (one for one in self._styles.values() if (value_of(one, "name") or "").lower() == "body text"), None
        )
        edges = (one.target_part for one in self.file.part.rels.values() if one.reltype in (LINK.HEADER, LINK.FOOTER))
        return {
            "les marges": {tuple(value_of(one, "pgMar", attribute=side) for side in sides) for one in sections},
            "l'orientation des pages": {value_of(one, "pgSz", attribute="orient") or "portrait" for one in sections},
            "les sauts de page": len(self.body.xpath(PAGE_BREAKS)),
            "la police": (value_of(prose, "rPr", "rFonts", attribute="ascii"), value_of(prose, "rPr", "sz")),
            "l'interligne": round(float(value_of(prose, "pPr", "spacing", attribute="line") or 0) / SPACING_STEP),
            "l'en-tête ou le pied de page": {plain_text(one.element).strip("0123456789 ") for one in edges} - {""},
        }
