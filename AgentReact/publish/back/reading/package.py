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

from AgentReact.publish.docx.xml import MARK, TWIPS, blocks_in
from AgentReact.report.layout import Layout
from RAG.sources.readers.lines import BROKEN, Unreadable, open_archive, too_big

MOST_PARAGRAPHS = 20_000
PAGE_BREAKS = ".//w:br[@w:type='page'] | .//w:pageBreakBefore[not(@w:val='0' or @w:val='false')]"
DEEPEST_STYLE = 12  # styles based on one another, which may form a loop
SPACING_STEP = 24  # a tenth of a line: LibreOffice rounds it
STRICT = b"http://purl.oclc.org/ooxml/"
SAVE_AS_USUAL = "il est au format « Strict Open XML » : dans Word, enregistrez-le sous « Document Word (.docx) »"
OFF = ("0", "false", "off", "none")
TEXTS = (qn("w:t"), qn("w:delText"), qn("m:t"))
ANCHORS = (qn("w:commentRangeStart"), qn("w:commentRangeEnd"), qn("w:commentReference"))


def name_of(node: Any) -> str:
    """Return a node's tag without its namespace."""
    return str(node.tag).rpartition("}")[2]


def value_of(node: Any, *path: str, attribute: str = "val") -> str | None:
    """Read an attribute of the tag at `path` under `node`: None if the tag is missing, "" if the attribute is."""
    target = node.find("/".join(qn(f"w:{tag}") for tag in path)) if node is not None else None
    return None if target is None else str(target.get(qn(f"w:{attribute}"), ""))


def is_on(value: str | None) -> bool:
    return value is not None and value not in OFF


def plain_text(node: Any) -> str:
    """Return all the text under a node, deleted text included, on one line."""
    paragraphs = list(node.iter(qn("w:p"))) or [node]
    texts = ("".join(piece.text or "" for piece in paragraph.iter(*TEXTS)) for paragraph in paragraphs)
    return " ".join(" ".join(texts).split())


class Package:
    """The XML parts of a DOCX."""

    def __init__(self, data: bytes) -> None:
        try:
            with open_archive(data) as archive:
                if STRICT in archive.read("_rels/.rels"):
                    raise Unreadable(SAVE_AS_USUAL)
            self.file = docx.Document(io.BytesIO(data))
            self.body = self.file.element.find(qn("w:body"))
            self._styles = {style.get(qn("w:styleId")): style for style in self.file.styles.element.iter(qn("w:style"))}
            self.notes = {"footnote": self._root(LINK.FOOTNOTES), "endnote": self._root(LINK.ENDNOTES)}
            self.comments = self._root(LINK.COMMENTS)
            self._numbering = self._root(LINK.NUMBERING)
            self.threads = self._root("/commentsExtended")
            count = sum(1 for _ in self.body.iter(qn("w:p")))
        except Unreadable:
            raise
        except Exception as error:  # zipfile's, lxml's or python-docx's
            raise Unreadable(BROKEN) from error
        if count > MOST_PARAGRAPHS:
            raise too_big(f"{MOST_PARAGRAPHS} paragraphes")
        # What Word keeps twice, for its older versions, is read once.
        for copy in [node for root in self.roots for node in root.iter("{*}Fallback")]:
            copy.getparent().remove(copy)

    def save(self, file: io.BytesIO) -> None:
        """Write the DOCX. The notes are serialized here, since python-docx keeps them as bytes."""
        for name, root in self.notes.items():
            if root is not None:
                self.part(f"/{name}s")._blob = serialize_part_xml(root)
        self.file.save(file)

    def part(self, link: str) -> Any:
        """Return the part whose relationship type ends with `link`, or None."""
        links = (rel for rel in self.file.part.rels.values() if rel.reltype.endswith(link) and not rel.is_external)
        return next((rel.target_part for rel in links), None)

    def _root(self, link: str) -> Any:
        part = self.part(link)
        if part is None:
            return None
        return part.element if hasattr(part, "element") else parse_xml(part.blob)

    @property
    def roots(self) -> list[Any]:
        """The nodes that hold text: the body, the footnotes and the endnotes."""
        return [self.body, *(root for root in self.notes.values() if root is not None)]

    @property
    def blocks(self) -> list[Any]:
        """The body's paragraphs and tables. A table that only sets figures side by side gives its paragraphs."""
        return [block for child in self.body for block in blocks_in(child)]

    @cached_property
    def text_width(self) -> float:
        """The width between the margins of an upright page, in points."""
        section = self.body.find(qn("w:sectPr"))
        measures = [value_of(section, "pgSz", attribute=name) for name in ("w", "h")]
        measures += [value_of(section, "pgMar", attribute=name) for name in ("left", "right")]
        if not all(measure and measure.isdecimal() for measure in measures):
            return Layout().width
        width, height, left, right = (int(measure or 0) / TWIPS for measure in measures)
        return max(1, min(width, height) - left - right)

    @property
    def has_our_prose_style(self) -> bool:
        """Whether any paragraph is in the style of our prose. Google Docs keeps none but the headings' styles."""
        used = set(self.body.xpath(".//w:pStyle/@w:val")) & self._styles.keys()
        return any((value_of(self._styles[key], "name") or "").lower() in ("body text", "text body") for key in used)

    def bookmarked(self, name: str) -> Any:
        """Return the paragraph in which a bookmark starts, or None."""
        marks = (mark for mark in self.body.iter(qn("w:bookmarkStart")) if mark.get(qn("w:name")) == name)
        return next((paragraph for mark in marks for paragraph in mark.iterancestors(qn("w:p"))), None)

    @property
    def mark(self) -> str:
        """The report's digest, which export leaves in a hidden bookmark, or ""."""
        names = (bookmark.get(qn("w:name"), "") for bookmark in self.body.iter(qn("w:bookmarkStart")))
        return next((name.removeprefix(MARK) for name in names if name.startswith(MARK)), "")

    def target(self, node: Any, key: str | None) -> Any:
        """Return a link's address, or the part that it points at."""
        story = name_of(node.getroottree().getroot())
        link = (self.file.part if story == "document" else self.part(f"/{story}")).rels.get(key)
        return link and (link.target_ref if link.is_external else link.target_part)

    def note(self, call: Any) -> Any:
        """Return the footnote or the endnote that a call refers to, or None."""
        root = self.notes[name_of(call).removesuffix("Reference")]
        if root is None:
            return None
        return next((note for note in root if note.get(qn("w:id")) == call.get(qn("w:id"))), None)

    def styles(self, style_id: str | None) -> Iterator[Any]:
        """Yield a style, then the styles that it is based on."""
        for _ in range(DEEPEST_STYLE):
            if (style := self._styles.get(style_id)) is None:
                return
            yield style
            style_id = value_of(style, "basedOn")

    def inherited(self, node: Any, *path: str, attribute: str = "val") -> str | None:
        """Find a setting on a paragraph or a run, or else up through its styles."""
        holders = [node, *self.styles(value_of(node, path[0], "rStyle" if path[0] == "rPr" else "pStyle"))]
        values = (value_of(holder, *path, attribute=attribute) for holder in holders)
        return next((value for value in values if value is not None), None)

    @cached_property
    def list_formats(self) -> dict[tuple[str, str], str | None]:
        """The format of each list at each depth: `bullet`, `decimal` or the like."""
        if self._numbering is None:
            return {}
        definitions = {node.get(qn("w:abstractNumId")): node for node in self._numbering.iter(qn("w:abstractNum"))}
        formats = {}
        for instance in self._numbering.iter(qn("w:num")):
            definition = definitions.get(value_of(instance, "abstractNumId"), instance)
            for level in (*definition.iter(qn("w:lvl")), *instance.iter(qn("w:lvl"))):
                formats[instance.get(qn("w:numId")), level.get(qn("w:ilvl"))] = value_of(level, "numFmt")
        return formats

    @property
    def page(self) -> dict[str, object]:
        """The settings that hold for the whole document, by their French names."""
        sections = list(self.body.iter(qn("w:sectPr")))
        sides = ("top", "right", "bottom", "left")
        # In whole points, and in any order: editors round them, and some turn them with a turned page.
        margins = {
            tuple(sorted(round(float(value_of(section, "pgMar", attribute=side) or 0) / TWIPS) for side in sides))
            for section in sections
        }
        orientations = {value_of(section, "pgSz", attribute="orient") or "portrait" for section in sections}
        styles = self._styles.values()
        prose = next((style for style in styles if (value_of(style, "name") or "").lower() == "body text"), None)
        edges = (rel.target_part for rel in self.file.part.rels.values() if rel.reltype in (LINK.HEADER, LINK.FOOTER))
        settings: dict[str, object] = {
            "les marges": margins,
            "l'orientation des pages": orientations,
            "les sauts de page": len(self.body.xpath(PAGE_BREAKS)),
            "l'en-tête ou le pied de page": {plain_text(part.element).strip("0123456789 ") for part in edges} - {""},
        }
        if self.has_our_prose_style:
            spacing = float(value_of(prose, "pPr", "spacing", attribute="line") or 0)
            settings["la police"] = value_of(prose, "rPr", "rFonts", attribute="ascii"), value_of(prose, "rPr", "sz")
            settings["l'interligne"] = round(spacing / SPACING_STEP)
        return settings
