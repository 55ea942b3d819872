"""From `soutenance.md` to the PPTX and the PDF."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.computed import logos_of
from AgentReact.publish.document import Picture
from AgentReact.publish.drawing.charts import COLOURS
from AgentReact.publish.inline import plain
from AgentReact.publish.pdf.typesetting import MEASURES, compiling, families
from AgentReact.publish.slides import items as measures
from AgentReact.publish.slides import theme
from AgentReact.publish.slides.fitting import fitted
from AgentReact.publish.slides.items import Image, Item, PrintedSlide, SlideLine
from AgentReact.publish.slides.layout import in_a_row, laid_out
from AgentReact.publish.slides.pages import SlideBuilder
from AgentReact.publish.slides.powerpoint import PowerPoint
from AgentReact.publish.typography import WORDS, printable
from RAG.language.text import clip
from RAG.workspace.editable import write_editable
from RAG.workspace.paths import Workspace

LONGEST_FOOTER = 90  # characters


def _items(page: PrintedSlide, logos: list[Picture], language: str) -> list[Item]:
    """Place a slide's title, content and logos as the PDF has them."""
    title = [SlideLine(page.title)]
    if page.is_a_cover:
        texts = [fitted(title, measures.COVER_BOX, "cover"), fitted(page.lines, measures.SUBTITLE_BOX, "body")]
        return [*texts, *in_a_row(logos, measures.LOGOS_BOX)]
    content = laid_out(page, measures.BODY_BOX, language)
    return [fitted(title, measures.TITLE_BOX, "title"), *content, *in_a_row(logos, measures.SMALL_LOGOS_BOX, True)]


class Talk:
    """The slides laid out, ready to be written as a PDF or a PPTX."""

    def __init__(self, workspace: Workspace, snapshot: Snapshot) -> None:
        facts, self.language = snapshot.notes.facts, snapshot.language
        self.builder = SlideBuilder(workspace, snapshot)
        self.pages = self.builder.all()
        self.author = printable(facts.get("etudiant", ""))
        self.footer = clip(printable(" · ".join(filter(None, [self.author, facts.get("entreprise")]))), LONGEST_FOOTER)
        self.logos = logos_of(workspace, snapshot.notes.stage.stage.logos, self.builder.warnings)
        self.items = [_items(page, self.logos, self.language) for page in self.pages]

    def pdf(self) -> bytes:
        slides = [
            {
                "items": list(map(asdict, page_items)),
                "is_a_cover": page.is_a_cover,
                "footer": WORDS[self.language]["spare"] if page.is_spare else self.footer,
            }
            for page, page_items in zip(self.pages, self.items, strict=True)
        ]
        names = ("WIDTH", "HEIGHT", "SPACE", "INDENT", "PADDING", "CARD_PADDING", "CENTRED")
        data: dict[str, Any] = {name: getattr(measures, name) for name in names}
        data |= {
            "band": asdict(measures.BAND_BOX),
            "rule": asdict(theme.RULE_BOX),
            "cover_rule": asdict(theme.COVER_RULE_BOX),
        }
        data |= {"title": plain(self.pages[0].title), "author": self.author}
        data |= {"language": self.language, "fonts": families(theme.FONT)}
        data |= {"slides": slides, "footer": asdict(theme.FOOTER_BOX), "number": asdict(theme.NUMBER_BOX)}
        with compiling("slides.typ", MEASURES | data | {"rule_colour": COLOURS[2]}) as compiler:
            return cast(bytes, compiler.compile(format="pdf"))


def export_slides(workspace: Workspace, snapshot: Snapshot) -> tuple[list[Path], list[str], list[int]]:
    """Write the PPTX and the PDF. Return their paths, the warnings, and how many pages each slide of the file took."""
    talk = Talk(workspace, snapshot)
    warnings = talk.builder.warnings + [
        f"Diapositive {number} : ce schéma est trop chargé pour être lu de loin ; simplifiez-le."
        for number, slide_items in enumerate(talk.items, 1)
        if any(isinstance(item, Image) and not item.is_legible for item in slide_items)
    ]
    slide_theme = theme.SlideTheme(workspace, snapshot.notes.stage.soutenance.modele)
    data = PowerPoint(slide_theme, talk.logos, talk.language).write(talk.pages, talk.author, talk.footer)
    pptx = workspace.report.with_name("soutenance.pptx")
    contents = {pptx: data, pptx.with_suffix(".pdf"): talk.pdf()}
    write_editable(workspace, contents)
    return list(contents), warnings, talk.builder.counts
