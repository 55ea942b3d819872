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
from RAG.sources.readers.typeface import SHIFTS, Look, as_note, as_seen, in_font

# A text box is stored twice, the second time as a fallback; tracked deletions are not part of the text.
SKIPPED = {"Fallback", "del", "moveFrom", "pPr"}
SPECIAL = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
NUMBER_FORMS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
OFF = ("0", "false", "off")
MOST_BASE_STYLES = 10


def _descendants(element: Any, *tags: str) -> Iterator[Any]:
    """The outermost elements with one of `tags`."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in SKIPPED:
            yield from _descendants(child, *tags)


def _settings(properties: Any) -> dict[str, str]:
    """Flatten them: `numPr/numId` is under `numId`, and a switch with no value is on."""
    found = (
        () if properties is None else (one for child in properties if "Change" not in child.tag for one in child.iter())
    )
    return {one.tag: one.get("val", one.get("ascii", "1")) for one in found}


def _look(settings: dict[str, str]) -> Look:
    for look, names in ((Look.HIDDEN, ("vanish",)), (Look.STRUCK, ("strike", "dstrike"))):
        if any(settings.get(name, "0") not in OFF for name in names):
            return look
    return SHIFTS.get(settings.get("vertAlign", ""), Look.PLAIN)


class WordReader:
    def __init__(self, data: bytes) -> None:
        self._archive, self._counters = open_archive(data), Counters()
        self._names = set(self._archive.namelist())
        # Word on the web names it document2.xml.
        self._main = min(name[5:] for name in self._names if re.fullmatch(r"word/document\d*\.xml", name))
        self._styles = {style.get("styleId"): style for style in self._part("styles.xml", "style")}
        self._inherited: dict[tuple[str, str], dict[str, str]] = {}

    def _part(self, name: str, tag: str) -> list[Any]:
        is_there = f"word/{name}" in self._names
        return list(parse_xml(self._archive.read(f"word/{name}")).iter(tag)) if is_there else []

    def _of_style(self, name: str, kind: str) -> dict[str, str]:
        """`kind` is `pPr` or `rPr`."""
        if (name, kind) not in self._inherited:
            settings, style = dict[str, str](), self._styles.get(name)
            for _ in range(MOST_BASE_STYLES):
                if style is not None:
                    settings = _settings(style.find(kind)) | settings
                    style = self._styles.get(style.xpath("string(basedOn/@val)"))
            self._inherited[name, kind] = settings
        return self._inherited[name, kind]

    @cached_property
    def _notes(self) -> dict[tuple[str, str], Any]:
        kinds = ("footnote", "endnote")
        return {(f"{kind}Reference", one.get("id")): one for kind in kinds for one in self._part(f"{kind}s.xml", kind)}

    @cached_property
    def _lists(self) -> dict[str, tuple[object, dict[int, dict[str, str]]]]:
        """By its id, what each list counts with, and the settings of its levels."""
        abstract = {one.get("abstractNumId"): one for one in self._part("numbering.xml", "abstractNum")}
        lists: dict[str, tuple[object, dict[int, dict[str, str]]]] = {}
        for one in self._part("numbering.xml", "num"):
            base, levels = one.xpath("string(abstractNumId/@val)"), dict[int, dict[str, str]]()
            for level in [*abstract.get(base, one).findall("lvl"), *one.findall("lvlOverride")]:
                levels.setdefault(int(level.get("ilvl", 0)), {}).update(_settings(level))
            lists[one.get("numId")] = (one if one.xpath("lvlOverride/startOverride") else base), levels
        return lists

    @cached_property
    def _targets(self) -> dict[str, str]:
        return {one.get("Id"): one.get("Target") for one in self._part(f"_rels/{self._main}.rels", "Relationship")}

    def _label(self, settings: dict[str, str]) -> str:
        name, levels = self._lists.get(settings.get("numId", ""), ("", {}))
        depth = int(settings.get("ilvl", 0))
        if (level := levels.get(depth, {})).get("numFmt", "bullet") == "bullet":
            return ""
        counts = self._counters.next(name, depth, int(level.get("startOverride") or level.get("start", "1")))

        def number(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            return spelled(counts.get(at, 1), NUMBER_FORMS.get(levels.get(at, {}).get("numFmt", ""), "1"))

        return re.sub(r"%(\d)", number, level.get("lvlText", ""))

    def _piece(self, part: Any, font: str) -> str:
        if part.tag == "sym":
            return in_font(chr(int(part.get("char", "20"), 16)), part.get("font", ""))
        if (
            part.tag.endswith("noteReference")
            and (note := self._notes.pop((part.tag, part.get("id")), None)) is not None
        ):
            return as_note(" ".join(line.text for line in self.blocks(note)))
        return in_font(part.text or "", font) if part.tag == "t" else SPECIAL.get(part.tag, "")

    def _run(self, run: Any, style: str) -> tuple[str, bool]:
        """Return its text, and whether it is bold."""
        if run.tag == "oMath":
            return linear(run), False
        own = _settings(run.find("rPr"))
        settings = self._of_style(style, "rPr") | self._of_style(own.get("rStyle", ""), "rPr") | own
        text, look = "".join(self._piece(part, settings.get("rFonts", "")) for part in run), _look(settings)
        calls_a_note = look is Look.RAISED and text.startswith(as_note("x")[:-2])
        return text if calls_a_note else look(text), own.get("b", "0") not in OFF

    def _pictures(self, paragraph: Any) -> Iterator[Shown]:
        for drawing in _descendants(paragraph, "drawing", "pict"):
            for link in drawing.xpath(".//blip/@embed | .//imagedata/@id"):
                name = posixpath.normpath(posixpath.join("word", self._targets.get(link, ""))).lstrip("/")
                if name in self._names:
                    yield Shown.held(self._archive.read(name), drawing.xpath("string(.//docPr/@descr)"))

    def _paragraph(self, paragraph: Any) -> Iterator[Line]:
        own = _settings(paragraph.find("pPr"))
        style = own.get("pStyle", "")
        # A style's name is English in every language.
        name = self._styles[style].xpath("string(name/@val)").lower() if style in self._styles else ""
        if name.startswith(("toc ", "table of figures")):
            return
        settings = self._of_style(style, "pPr") | own
        runs = [self._run(run, style) for run in _descendants(paragraph, "r", "oMath")]
        bold = next((bold for text, bold in runs if text.strip()), False)
        heading, outline = re.fullmatch(r"(?:heading|titre) ?(\d)", name), settings.get("outlineLvl", "")
        level = int(heading[1]) if heading else int(outline) + 1 if outline in list("012345") else int(name == "title")
        item = not level and (settings.get("numId", "0") != "0" or name.startswith("list"))
        depth = int(settings.get("ilvl") or (int(name[-1]) - 1 if re.fullmatch(r"list \w+ \d", name) else 0))
        first, *others = as_seen("".join(text for text, _ in runs)).split("\n")
        if name in ("code", "html preformatted"):
            yield from (Line(part, code=True) for part in (first, *others))
        else:
            line = Line(first.strip(), level) if level or item else text_line(first)
            line = replace(line, bold=bold and not level, item=line.item or item, depth=depth if item else 0)
            yield replace(
                labelled(line, self._label(settings)) if line.text or level else line,
                pictures=tuple(self._pictures(paragraph)),
                links=tuple(
                    ("".join(link.xpath("r/t/text()")), self._targets.get(link.get("id"), ""))
                    for link in paragraph.findall("hyperlink")
                ),
            )
            yield from map(text_line, others)
        if not item:
            yield Line("")
        for box in _descendants(paragraph, "txbxContent"):
            yield from self.blocks(box)

    def blocks(self, container: Any) -> Iterator[Line]:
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
