"""From `soutenance.md` to the PPTX and the PDF."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.drawing.charts import COLOURS
from AgentReact.publish.inline import plain
from AgentReact.publish.pdf.typesetting import MEASURES, compiling, families
from AgentReact.publish.slides import layout, theme
from AgentReact.publish.slides.layout import Image, Item, PrintedSlide, SlideLine, fitted, laid_out
from AgentReact.publish.slides.pages import SlideBuilder
from AgentReact.publish.slides.powerpoint import PowerPoint
from AgentReact.publish.typography import WORDS, printable
from RAG.language.text import clip
from RAG.workspace.editable import write_editable
from RAG.workspace.paths import Workspace

LONGEST_FOOTER = 110  # characters


def _items(page: PrintedSlide, is_the_cover: bool, language: str) -> list[Item]:
    """Place a slide's title and content as the PDF has them."""
    if is_the_cover:
        return [
            fitted([SlideLine(page.title)], layout.COVER_BOX, "cover"),
            fitted(page.lines, layout.SUBTITLE_BOX, "body"),
        ]
    return [fitted([SlideLine(page.title)], layout.TITLE_BOX, "title"), *laid_out(page, layout.BODY_BOX, language)]


def _pdf(pages: list[PrintedSlide], items: list[list[Item]], author: str, footer: str, language: str) -> bytes:
    slides = [
        {
            "items": [asdict(item) | {"is_at_the_top": index == 0} for item in items[index]],
            "rule": asdict(theme.COVER_RULE_BOX if index == 0 else theme.RULE_BOX),
            "footer": WORDS[language]["spare"] if page.is_spare else footer,
        }
        for index, page in enumerate(pages)
    ]
    data: dict[str, Any] = {name: getattr(layout, name) for name in ("WIDTH", "HEIGHT", "SPACE", "INDENT", "PADDING")}
    data |= {"title": plain(pages[0].title), "author": author, "language": language, "fonts": families(theme.FONT)}
    data |= {"slides": slides, "footer": asdict(theme.FOOTER_BOX), "number": asdict(theme.NUMBER_BOX)}
    with compiling("slides.typ", MEASURES | data | {"rule_colour": COLOURS[2]}) as compiler:
        return cast(bytes, compiler.compile(format="pdf"))


def export_slides(workspace: Workspace, snapshot: Snapshot) -> tuple[list[Path], list[str], list[int]]:
    """Write the PPTX and the PDF. Return their paths, the warnings, and how many pages each slide of the file took."""
    facts, language = snapshot.notes.facts, snapshot.language
    builder = SlideBuilder(workspace, snapshot)
    pages = builder.all()
    author = printable(facts.get("etudiant", ""))
    footer = clip(printable(" · ".join(filter(None, [author, facts.get("entreprise")]))), LONGEST_FOOTER)
    items = [_items(page, index == 0, language) for index, page in enumerate(pages)]
    warnings = builder.warnings + [
        f"Diapositive {number} : ce schéma est trop chargé pour être lu de loin ; simplifiez-le."
        for number, slide_items in enumerate(items, 1)
        if any(isinstance(item, Image) and not item.is_legible for item in slide_items)
    ]
    slide_theme = theme.SlideTheme(workspace, snapshot.notes.stage.soutenance.modele)
    data = PowerPoint(slide_theme, language).write(pages, author, footer)
    pptx = workspace.report.with_name("soutenance.pptx")
    contents = {pptx: data, pptx.with_suffix(".pdf"): _pdf(pages, items, author, footer, language)}
    write_editable(workspace, contents)
    return list(contents), warnings, builder.counts
