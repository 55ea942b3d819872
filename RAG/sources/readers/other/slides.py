"""PPTX: python-pptx gives the slides in their order, and their XML gives the text, with its look and its equations."""

import io
from collections.abc import Iterator
from typing import Any

import pptx

from RAG.sources.readers.equations import linear
from RAG.sources.readers.lines import MAX_SLIDES, Line, Shown, open_archive, parse_xml, table_row, too_big
from RAG.sources.readers.typeface import Look, as_seen, in_font

NOT_CONTENT = ("sldNum", "dt", "ftr", "hdr", "sldImg")  # placeholders: number, date, footer, header, thumbnail


def _run(run: Any) -> str:
    """Return the text of a run, marked with its look, or of an equation or a line break."""
    if run.tag in ("m", "br"):
        return linear(run) or " "
    shift = int(run.xpath("string(rPr/@baseline)").rstrip("%") or 0)
    if run.xpath("rPr/@strike[. != 'noStrike']"):
        look = Look.STRUCK
    elif shift:
        look = Look.RAISED if shift > 0 else Look.LOWERED
    else:
        look = Look.PLAIN
    return look(in_font(run.xpath("string(t)"), run.xpath("string(rPr/latin/@typeface)")))


def _paragraphs(shape: Any) -> Iterator[Line]:
    placeholder = next(iter(shape.xpath("nvSpPr/nvPr/ph")), None)
    kind = "" if placeholder is None else placeholder.get("type", "body")
    paragraphs = () if kind in NOT_CONTENT else shape.iter("p")
    for paragraph in paragraphs:
        text = as_seen("".join(_run(run) for run in paragraph if run.tag in ("r", "fld", "br", "m"))).strip()
        has_bullet = bool(paragraph.xpath("pPr/buChar | pPr/buAutoNum"))
        is_item = has_bullet or (kind == "body" and not paragraph.xpath("pPr/buNone"))
        depth = int(paragraph.xpath("string(pPr/@lvl)") or 0)
        yield Line(text, level=2) if kind in ("title", "ctrTitle") else Line(text, item=is_item, depth=depth)
    yield Line("")


def _is_title(shape: Any) -> bool:
    return bool(shape.xpath("nvSpPr/nvPr/ph[@type = 'title' or @type = 'ctrTitle']"))


def _shapes(part: Any) -> Iterator[Line]:
    """Yield the lines of the visible shapes of a slide or of its notes, the title first."""
    shown = "[not(ancestor::Fallback or */cNvPr[@hidden = '1' or @hidden = 'true'])]"
    shapes = parse_xml(part.blob).xpath(f"(//sp | //tr | //pic){shown}")
    for shape in sorted(shapes, key=lambda shape: not _is_title(shape)):
        if shape.tag == "tr":
            yield from table_row([list(_paragraphs(cell)) for cell in shape.iter("tc")])
        elif shape.tag == "sp":
            yield from _paragraphs(shape)
        elif link := shape.xpath("string(.//blip/@embed)"):
            yield Line("", pictures=(Shown.held(part.related_part(link).blob, shape.xpath("string(*/cNvPr/@descr)")),))


def read(data: bytes) -> list[Line]:
    open_archive(data)  # It refuses a file that is locked or too big.
    slides = pptx.Presentation(io.BytesIO(data)).slides
    if len(slides) > MAX_SLIDES:
        raise too_big(f"{MAX_SLIDES} diapositives")
    shown = [slide for slide in slides if slide.element.get("show") not in ("0", "false")]
    lines: list[Line] = []
    for slide in shown:
        lines += _shapes(slide.part)
        if slide.has_notes_slide:
            lines += _shapes(slide.notes_slide.part)
    return lines
