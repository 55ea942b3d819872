"""DOCX, from its XML: python-docx shows neither text boxes nor content controls."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from RAG.sources.readers.equations import linear
from RAG.sources.readers.lines import Line, Shown, open_archive, parse_xml, table_row
from RAG.sources.readers.markdown import text_line
from RAG.sources.readers.numbering import Counters, labelled, spelled
from RAG.sources.readers.typeface import NOTE_OPENING, SHIFTS, Look, as_note, as_seen, in_font

# A text box is stored twice, the second time as a fallback; tracked deletions are not part of the text.
SKIPPED = {"Fallback", "del", "moveFrom", "pPr"}
SPECIAL = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
NUMBER_FORMS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
OFF = ("0", "false", "off")
MOST_BASE_STYLES = 10


def _descendants(element: Any, *tags: str) -> Iterator[Any]:
    """Yield the outermost elements that have one of `tags`, without entering the skipped elements."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in SKIPPED:
            yield from _descendants(child, *tags)


def _settings(properties: Any) -> dict[str, str]:
    """Flatten a properties element into a dict: `numPr/numId` is under `numId`, and a switch with no value is on."""
    if properties is None:
        return {}
    current = (child for child in properties if "Change" not in child.tag)  # A tracked change holds former settings.
    return {element.tag: element.get("val", element.get("ascii", "1")) for child in current for element in child.iter()}


def _is_on(settings: dict[str, str], switch: str) -> bool:
    return settings.get(switch, "0") not in OFF


def _look(settings: dict[str, str]) -> Look:
    if _is_on(settings, "vanish"):
        return Look.HIDDEN
    if _is_on(settings, "strike") or _is_on(settings, "dstrike"):
        return Look.STRUCK
    return SHIFTS.get(settings.get("vertAlign", ""), Look.PLAIN)


def _heading_level(style_name: str, settings: dict[str, str]) -> int:
    """Return a paragraph's heading level, from its style's name or its outline level, or 0 for body text."""
    if heading := re.fullmatch(r"(?:heading|titre) ?(\d)", style_name):
        return int(heading[1])
    if settings.get("outlineLvl") in list("012345"):
        return int(settings["outlineLvl"]) + 1
    return 1 if style_name == "title" else 0


def _list_depth(style_name: str, settings: dict[str, str]) -> int:
    """Return an item's depth, from its numbering or from a style's name such as `list bullet 2`."""
    if settings.get("ilvl"):
        return int(settings["ilvl"])
    return int(style_name[-1]) - 1 if re.fullmatch(r"list \w+ \d", style_name) else 0


class WordReader:
    """The reader of one DOCX file, with its styles, lists and footnotes."""

    def __init__(self, data: bytes) -> None:
        self._archive = open_archive(data)
        self._counters = Counters()
        self._names = set(self._archive.namelist())
        # Word on the web names it document2.xml.
        documents = (name for name in self._names if re.fullmatch(r"word/document\d*\.xml", name))
        self._main = min(documents).removeprefix("word/")
        self._styles = {style.get("styleId"): style for style in self._elements("styles.xml", "style")}
        self._inherited: dict[tuple[str, str], dict[str, str]] = {}

    def _elements(self, name: str, tag: str) -> list[Any]:
        """Return the elements with this tag in the file `word/<name>`, or none if the file is missing."""
        is_there = f"word/{name}" in self._names
        return list(parse_xml(self._archive.read(f"word/{name}")).iter(tag)) if is_there else []

    def _style_settings(self, name: str, kind: str) -> dict[str, str]:
        """Return a style's settings, inherited ones included. `kind` is `pPr` for paragraphs, or `rPr` for runs."""
        if (name, kind) not in self._inherited:
            settings: dict[str, str] = {}
            style = self._styles.get(name)
            for _ in range(MOST_BASE_STYLES):
                if style is not None:
                    settings = _settings(style.find(kind)) | settings
                    style = self._styles.get(style.xpath("string(basedOn/@val)"))
            self._inherited[name, kind] = settings
        return self._inherited[name, kind]

    @cached_property
    def _notes(self) -> dict[tuple[str, str], Any]:
        """Map the tag and the id of each call to its footnote or endnote."""
        return {
            (f"{kind}Reference", note.get("id")): note
            for kind in ("footnote", "endnote")
            for note in self._elements(f"{kind}s.xml", kind)
        }

    @cached_property
    def _lists(self) -> dict[str, tuple[object, dict[int, dict[str, str]]]]:
        """Map each list's id to the key of its counter, and to the settings of its levels."""
        bases = {base.get("abstractNumId"): base for base in self._elements("numbering.xml", "abstractNum")}
        lists: dict[str, tuple[object, dict[int, dict[str, str]]]] = {}
        for numbering in self._elements("numbering.xml", "num"):
            base_id = numbering.xpath("string(abstractNumId/@val)")
            levels: dict[int, dict[str, str]] = {}
            for level in [*bases.get(base_id, numbering).findall("lvl"), *numbering.findall("lvlOverride")]:
                levels.setdefault(int(level.get("ilvl", 0)), {}).update(_settings(level))
            # Lists with the same base share a counter, unless they restart.
            counter = numbering if numbering.xpath("lvlOverride/startOverride") else base_id
            lists[numbering.get("numId")] = counter, levels
        return lists

    @cached_property
    def _targets(self) -> dict[str, str]:
        """Map the id of each link or picture to its address."""
        relationships = self._elements(f"_rels/{self._main}.rels", "Relationship")
        return {relationship.get("Id"): relationship.get("Target") for relationship in relationships}

    def _next_label(self, settings: dict[str, str]) -> str:
        """Count a paragraph in its numbered list, and return its label, such as `2.a)`. A bullet has none."""
        counter, levels = self._lists.get(settings.get("numId", ""), ("", {}))
        depth = int(settings.get("ilvl", 0))
        level = levels.get(depth, {})
        if level.get("numFmt", "bullet") == "bullet":
            return ""
        counts = self._counters.next(counter, depth, int(level.get("startOverride") or level.get("start", "1")))

        def number(place: re.Match[str]) -> str:
            place_depth = int(place[1]) - 1
            return spelled(
                counts.get(place_depth, 1), NUMBER_FORMS.get(levels.get(place_depth, {}).get("numFmt", ""), "1")
            )

        return re.sub(r"%(\d)", number, level.get("lvlText", ""))

    def _run_part_text(self, part: Any, font: str) -> str:
        """Return the text of one child of a run: words, a symbol, a break, or the footnote that it calls."""
        if part.tag == "sym":
            return in_font(chr(int(part.get("char", "20"), 16)), part.get("font", ""))
        if part.tag.endswith("noteReference"):
            note = self._notes.pop((part.tag, part.get("id")), None)
            if note is not None:
                return as_note(" ".join(line.text for line in self.blocks(note)))
        return in_font(part.text or "", font) if part.tag == "t" else SPECIAL.get(part.tag, "")

    def _run(self, run: Any, style: str) -> tuple[str, bool]:
        """Return a run's text, marked with its look, and whether it is bold."""
        if run.tag == "oMath":
            return linear(run), False
        direct = _settings(run.find("rPr"))
        settings = self._style_settings(style, "rPr") | self._style_settings(direct.get("rStyle", ""), "rPr") | direct
        text = "".join(self._run_part_text(part, settings.get("rFonts", "")) for part in run)
        look = _look(settings)
        calls_a_note = look is Look.RAISED and text.startswith(NOTE_OPENING)
        return text if calls_a_note else look(text), _is_on(direct, "b")

    def _pictures(self, paragraph: Any) -> Iterator[Shown]:
        for drawing in _descendants(paragraph, "drawing", "pict"):
            for link in drawing.xpath(".//blip/@embed | .//imagedata/@id"):
                name = posixpath.normpath(posixpath.join("word", self._targets.get(link, ""))).lstrip("/")
                if name in self._names:
                    yield Shown.held(self._archive.read(name), drawing.xpath("string(.//docPr/@descr)"))

    def _links(self, paragraph: Any) -> Iterator[tuple[str, str]]:
        for link in paragraph.findall("hyperlink"):
            yield "".join(link.xpath("r/t/text()")), self._targets.get(link.get("id"), "")

    def _paragraph(self, paragraph: Any) -> Iterator[Line]:
        """Yield a paragraph's lines, then those of its text boxes. The entries of a table of contents are left out."""
        direct = _settings(paragraph.find("pPr"))
        style = direct.get("pStyle", "")
        # A style's name is English in every language.
        name = self._styles[style].xpath("string(name/@val)").lower() if style in self._styles else ""
        if name.startswith(("toc ", "table of figures")):
            return
        settings = self._style_settings(style, "pPr") | direct
        runs = [self._run(run, style) for run in _descendants(paragraph, "r", "oMath")]
        bold = next((bold for text, bold in runs if text.strip()), False)
        level = _heading_level(name, settings)
        item = not level and (settings.get("numId", "0") != "0" or name.startswith("list"))
        depth = _list_depth(name, settings)
        first, *others = as_seen("".join(text for text, _ in runs)).split("\n")
        if name in ("code", "html preformatted"):
            yield from (Line(part, code=True) for part in (first, *others))
        else:
            line = Line(first.strip(), level) if level or item else text_line(first)
            line = replace(line, bold=bold and not level, item=line.item or item, depth=depth if item else 0)
            if line.text or level:
                line = labelled(line, self._next_label(settings))
            yield replace(line, pictures=tuple(self._pictures(paragraph)), links=tuple(self._links(paragraph)))
            yield from map(text_line, others)
        if not item:
            yield Line("")
        for box in _descendants(paragraph, "txbxContent"):
            yield from self.blocks(box)

    def blocks(self, container: Any) -> Iterator[Line]:
        """Yield the lines of the paragraphs and tables in an element."""
        for block in _descendants(container, "p", "tbl"):
            if block.tag == "p":
                yield from self._paragraph(block)
                continue
            for row in _descendants(block, "tr"):
                yield from table_row([list(self.blocks(cell)) for cell in _descendants(row, "tc")])
            yield Line("")

    def lines(self) -> list[Line]:
        return list(self.blocks(parse_xml(self._archive.read(f"word/{self._main}"))))


def read(data: bytes) -> list[Line]:
    return WordReader(data).lines()
