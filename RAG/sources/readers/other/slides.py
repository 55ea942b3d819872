"""PPTX: python-pptx gives the slides in their order, and their XML gives the text, with its look and its equations."""

import io
from collections.abc import Iterator
from typing import Any

import pptx

from RAG.sources.readers.equations import linear
from RAG.sources.readers.lines import MAX_SLIDES, Line, Shown, open_archive, parse_xml, table_row, too_big
from RAG.sources.readers.typeface import Look, as_seen, in_font

NOT_CONTENT = ("sldNum", "dt", "ftr", "hdr", "sldImg")


def _run(run: Any) -> str:
    if run.tag in ("m", "br"):
        return linear(run) or " "
    raised = int(run.xpath("string(rPr/@baseline)").rstrip("%") or 0)
    is_struck = run.xpath("rPr/@strike[. != 'noStrike']")
    look = Look.STRUCK if is_struck else Look.RAISED if raised > 0 else Look.LOWERED if raised else Look.PLAIN
    return look(in_font(run.xpath("string(t)"), run.xpath("string(rPr/latin/@typeface)")))


def _paragraphs(shape: Any) -> Iterator[Line]:
    holder = next(iter(shape.xpath("nvSpPr/nvPr/ph")), None)
    kind = "" if holder is None else holder.get("type", "body")
    for paragraph in shape.iter("p") if kind not in NOT_CONTENT else ():
        text = as_seen("".join(_run(run) for run in paragraph if run.tag in ("r", "fld", "br", "m"))).strip()
        is_item = bool(paragraph.xpath("pPr/buChar | pPr/buAutoNum")) or (
            kind == "body" and not paragraph.xpath("pPr/buNone")
        )
        depth = int(paragraph.xpath("string(pPr/@lvl)") or 0)
        yield Line(text, level=2) if kind in ("title", "ctrTitle") else Line(text, item=is_item, depth=depth)
    yield Line("")


def _shapes(part: Any) -> Iterator[Line]:
    shown = "[not(ancestor::Fallback or */cNvPr[@hidden = '1' or @hidden = 'true'])]"
    shapes = parse_xml(part.blob).xpath(f"(//sp | //tr | //pic){shown}")
    for shape in sorted(shapes, key=lambda one: not one.xpath("nvSpPr/nvPr/ph[@type = 'title' or @type = 'ctrTitle']")):
        if shape.tag == "tr":
            yield from table_row([list(_paragraphs(cell)) for cell in shape.iter("tc")])
        elif shape.tag == "sp":
            yield from _paragraphs(shape)
        elif link := shape.xpath("string(.//blip/@embed)"):
            yield Line("", pictures=(Shown.held(part.related_part(link).blob, shape.xpath("string(*/cNvPr/@descr)")),))


def read(data: bytes) -> list[Line]:
    open_archive(data)
    slides = pptx.Presentation(io.BytesIO(data)).slides
    if len(slides) > MAX_SLIDES:
        raise too_big(f"{MAX_SLIDES} diapositives")
    shown = [slide for slide in slides if slide.element.get("show") not in ("0", "false")]
    parts = [one.part for slide in shown for one in (slide, *([slide.notes_slide] if slide.has_notes_slide else []))]
    return [line for part in parts for line in _shapes(part)]
