"""From `soutenance.md` to what each slide shows and says."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.document import Run, Runs
from AgentReact.publish.inline import InlineBuilder, marker_of, plain
from AgentReact.publish.pictures import load_picture
from AgentReact.publish.references import References
from AgentReact.publish.slides.layout import PrintedSlide, SlideLine, paginated
from AgentReact.publish.typography import WORDS, printable, typeset
from AgentReact.report.dates import period
from AgentReact.report.figures.diagrams import BadDiagram, read_diagram
from AgentReact.report.figures.finding import Figure
from AgentReact.report.gates import for_handing_in
from AgentReact.report.markdown import FOOTNOTE, REFERENCE, Node, cells, shown
from AgentReact.report.outline import Outline
from AgentReact.report.slides import SLIDES_FILE, WORDS_A_MINUTE, Deck, Slide
from AgentReact.report.store import ReportStore
from RAG.sources.images import BadImage
from RAG.sources.readers.equations import linear
from RAG.sources.readers.lines import parse_xml
from RAG.workspace.paths import Workspace

LONGEST_KEY, DEEPEST = 24, 3  # characters; levels of a list


def _clock(words: int) -> str:
    seconds = round(words * 60 / WORDS_A_MINUTE)
    return f"{seconds // 60} min {seconds % 60:02}"


class SlideBuilder:
    def __init__(self, workspace: Workspace, snapshot: Snapshot) -> None:
        self._workspace, self._snapshot, self._words = workspace, snapshot, WORDS[snapshot.language]
        self._mask = snapshot.notes.mask
        self._text = for_handing_in(ReportStore(workspace).text(SLIDES_FILE), self._mask)
        self.counts = [1]  # of the slides that each of the file's took
        self._inline = InlineBuilder(
            Outline(self._text), snapshot.language, References(snapshot.corpus, snapshot.language, False, False)
        )
        self.warnings = self._inline.warnings

    def _runs(self, text: str) -> Runs:
        """A slide has no footnotes or numbered figures, and spells a formula on one line."""
        runs = self._inline.runs(REFERENCE.sub(r"« \1 »", text))
        spelled = (
            replace(one, text=linear(parse_xml(one.formula.encode())), formula="") if one.formula else one
            for one in runs
        )
        runs = [Run(f" ({plain(list(one.note))})") if one.note else replace(one, anchor=None) for one in spelled]
        # It is masked as it is shown, so that neither a line's end nor an emphasis can hide a term.
        seen = " ".join(plain(runs).split())
        if (masked := self._mask(seen)) != seen:
            return [Run(masked)]
        return [replace(one, link="") if self._mask(unquote(one.link)) != unquote(one.link) else one for one in runs]

    def _lines(self, node: Node, depth: int = -1) -> Iterator[SlideLine]:
        if node.type.endswith("_list"):
            for position, item in enumerate(node.children):
                marker = marker_of(node, position)
                for at, line in enumerate(one for child in item.children for one in self._lines(child, depth + 1)):
                    yield line if at else replace(line, marker=marker, depth=min(DEEPEST, depth + 1))
        elif node.type == "fence":
            yield from (
                SlideLine([Run(self._mask(printable(row)), code=True)])
                for row in node.content.expandtabs(4).splitlines()
            )
        elif node.type in ("paragraph", "heading") and not FOOTNOTE.match(text := node.children[0].content):
            runs = [replace(one, bold=one.bold or node.type == "heading") for one in self._runs(text)]
            yield from [SlideLine(runs, depth=min(DEEPEST, depth + 1))] if plain(runs) else ()
        elif node.type == "blockquote":
            yield from (line for child in node.children for line in self._lines(child, depth))

    def _showing(self, page: PrintedSlide, figure: Figure, slide: Slide) -> PrintedSlide:
        page = replace(page, caption=plain(self._runs(figure.caption)))
        lacking = self._runs(figure.source)
        if figure.kind == "table":
            lines = shown(slide.text).split("\n")
            rows = [cells(lines[(row.map or (0, 0))[0]]) for part in figure.node.children for row in part.children]
            width = max(map(len, rows))
            return replace(page, rows=[[self._runs(text) for text in [*row, *[""] * width][:width]] for row in rows])
        if figure.kind == "picture":
            try:
                return replace(page, picture=load_picture(self._workspace, figure.source, 2_000, 2_000))
            except BadImage as reason:
                self.warnings.append(f"{figure.source} : {reason}.")
            lacking = [self._inline.gap("missing_picture")]
        if figure.kind == "diagram":
            try:
                return replace(page, diagram=read_diagram(printable(self._mask(figure.source))).source)
            except BadDiagram as reason:
                self.warnings.append(f"« {slide.title} » : ce schéma ne peut pas être dessiné ({reason}).")
                lacking = [self._inline.gap("broken_figure")]
        return replace(page, lines=[*page.lines, SlideLine([Run(f"{page.caption} "), *lacking])], caption="")

    def _notes(self, slide: Slide, before: int) -> str:
        said = [plain(self._runs(text)) for text in slide.notes]
        sources = [
            one.described.get(self._snapshot.language, one.key) for one in self._snapshot.corpus.cited(slide.keys)
        ]
        timing = self._words["timing"].format(own=_clock(slide.spoken), end=_clock(before + slide.spoken))
        cited = f"Sources{self._words['colon']}{printable(' ; '.join(sources))}." if sources else ""
        return "\n".join(filter(None, [*said, "" if slide.is_spare or not said else timing, cited]))

    def _of(self, slide: Slide, before: int) -> list[PrintedSlide]:
        lines = [line for node in slide.body for line in self._lines(node)]
        page = PrintedSlide(self._runs(slide.title), lines, notes=self._notes(slide, before), is_spare=slide.is_spare)
        keys = (one for one in lines if not one.marker and one.runs[0].bold and re.search(r"\d", one.runs[0].text))
        if not slide.figures and (key := next((one for one in keys if len(one.runs[0].text) <= LONGEST_KEY), None)):
            label = [
                replace(run, text=run.text.lstrip(" :–—\u00a0")) if not at else run
                for at, run in enumerate(key.runs[1:])
            ]
            told = [SlideLine(key.runs[:1]), *([SlideLine(label)] if plain(label) else [])]
            page = replace(page, lines=[one for one in lines if one is not key], key=told)
        further = PrintedSlide(page.title, is_spare=slide.is_spare)
        pages = [self._showing(further if at else page, one, slide) for at, one in enumerate(slide.figures)] or [page]
        pages = [one for each in pages for one in paginated(each, self._snapshot.language)]
        if len(pages) > 1:
            self.warnings.append(f"« {slide.title} » ne tient pas sur une diapositive : elle en prend {len(pages)}.")
        return pages

    def _cover(self, slide: Slide) -> PrintedSlide:
        facts, words, language = self._snapshot.notes.facts, self._words, self._snapshot.language
        days = period(facts, language)
        tutors = [name for name in ("tuteur_entreprise", "tuteur_ecole") if facts.get(name)]
        told = [
            [facts.get("etudiant", ""), facts.get("formation", ""), facts.get("ecole", "")],
            [facts.get("entreprise", ""), words["dates"].format(start=days[0], end=days[1]) if len(days) == 2 else ""],
            *([f"{words['facts'][name]}{words['colon']}{facts[name]}"] for name in tutors),
            [self._mask(self._snapshot.notes.stage.confidentialite.mention)],
        ]
        texts = (typeset(" ".join(" · ".join(filter(None, row)).split()), language) for row in told)
        lines = [
            SlideLine([Run(text, bold=not at)], scale=0.7 if at > 1 else 0.85) for at, text in enumerate(texts) if text
        ]
        title = typeset(" ".join((facts.get("titre") or words["defence"]).split()), language)
        return PrintedSlide(
            [Run(title)],
            lines + [line for node in slide.body for line in self._lines(node)],
            notes=self._notes(slide, 0),
        )

    def all(self) -> list[PrintedSlide]:
        """The first is the cover."""
        first, *slides = Deck(self._text).slides
        pages, before = [self._cover(first)], first.spoken
        if first.figures:
            self.warnings.append("La diapositive de titre ne montre pas de figure : mettez-la sous un titre « ## ».")
        for slide in slides:
            pages += (own := self._of(slide, before))
            self.counts.append(len(own))
            before += slide.spoken
        return pages
