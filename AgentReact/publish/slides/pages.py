"""From `soutenance.md` to what each slide shows and says."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from urllib.parse import unquote

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.document import Run, Runs
from AgentReact.publish.inline import InlineBuilder, marker_of, padded, plain
from AgentReact.publish.pictures import picture_file, picture_within
from AgentReact.publish.references import References
from AgentReact.publish.slides.items import PrintedSlide, SlideLine
from AgentReact.publish.slides.layout import paginated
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

LONGEST_KEY = 24  # characters of a key number
DEEPEST = 3  # levels of a list


def _speaking_time(words: int) -> str:
    seconds = round(words * 60 / WORDS_A_MINUTE)
    return f"{seconds // 60} min {seconds % 60:02}"


def _is_key_number(line: SlideLine) -> bool:
    """Tell whether a line outside a list opens with a short number in bold: `**40 %** de temps gagné`."""
    if line.marker:
        return False
    first = line.runs[0]
    return first.bold and any(map(str.isdecimal, first.text)) and len(first.text) <= LONGEST_KEY


def _with_key_number(page: PrintedSlide) -> PrintedSlide:
    """Take a slide's first key number out of its lines, to be shown large above its label."""
    key_lines = list(filter(_is_key_number, page.lines))
    if not key_lines or (key_lines[1:] and len(key_lines) == len(page.lines)):  # Several alone are set as cards.
        return page
    key_line = key_lines[0]
    number, *label = key_line.runs
    if label:
        label[0] = replace(label[0], text=label[0].text.lstrip(" :–—\u00a0"))
    key = [SlideLine([number]), SlideLine(label)] if plain(label) else [SlideLine([number])]
    return replace(page, lines=[line for line in page.lines if line is not key_line], key=key)


class SlideBuilder:
    """Turns the slides of `soutenance.md` into printed slides, with private terms masked."""

    def __init__(self, workspace: Workspace, snapshot: Snapshot) -> None:
        self._workspace, self._snapshot = workspace, snapshot
        self._words, self._mask = WORDS[snapshot.language], snapshot.notes.mask
        self._text = for_handing_in(ReportStore(workspace).text(SLIDES_FILE), self._mask)
        self.counts = [1]  # how many printed slides each slide of the file took, from the cover on
        references = References(snapshot, snapshot.report, numbered=False, review=False)
        self._inline = InlineBuilder(Outline(self._text), snapshot.language, references)
        self.warnings = self._inline.warnings

    def _runs(self, text: str) -> Runs:
        """Turn Markdown into masked runs. A footnote goes in brackets, and a formula is spelled on one line."""
        runs = []
        for run in self._inline.runs(REFERENCE.sub(r"« \1 »", text)):
            if run.formula:
                run = replace(run, text=linear(parse_xml(run.formula.encode())), formula="")
            runs.append(Run(f" ({plain(list(run.note))})") if run.note else replace(run, anchor=None))
        # Mask the text as it is shown, so that neither a line's end nor an emphasis can hide a term.
        visible = " ".join(plain(runs).split())
        if (masked := self._mask(visible)) != visible:
            return [Run(masked)]
        return [replace(run, link="") if self._mask(unquote(run.link)) != unquote(run.link) else run for run in runs]

    def _lines(self, node: Node, depth: int = -1) -> Iterator[SlideLine]:
        """Turn a Markdown block into lines. `depth` is -1 outside a list."""
        if node.type.endswith("_list"):
            for position, item in enumerate(node.children):
                lines = [line for child in item.children for line in self._lines(child, depth + 1)]
                if lines:
                    lines[0] = replace(lines[0], marker=marker_of(node, position), depth=min(DEEPEST, depth + 1))
                yield from lines
        elif node.type == "fence":
            for row in node.content.expandtabs(4).splitlines():
                yield SlideLine([Run(self._mask(printable(row)), code=True)])
        elif node.type in ("paragraph", "heading") and not FOOTNOTE.match(node.children[0].content):
            runs = self._runs(node.children[0].content)
            if node.type == "heading":
                runs = [replace(run, bold=True) for run in runs]
            if plain(runs):
                yield SlideLine(runs, depth=min(DEEPEST, depth + 1))
        elif node.type == "blockquote":
            for child in node.children:
                yield from self._lines(child, depth)

    def _with_figure(self, page: PrintedSlide, figure: Figure, slide: Slide) -> PrintedSlide:
        """Put a figure on `page`. A figure that cannot be shown becomes a line with a gap."""
        page = replace(page, caption=plain(self._runs(figure.caption)))
        gap_runs = self._runs(figure.source)
        if figure.kind == "table":
            lines = shown(slide.text).split("\n")
            rows = [cells(lines[(row.map or (0, 0))[0]]) for part in figure.node.children for row in part.children]
            width = max(map(len, rows))
            return replace(page, rows=[[self._runs(text) for text in padded(row, width)] for row in rows])
        if figure.kind == "picture":
            try:
                return replace(page, picture=picture_within(picture_file(self._workspace, figure.source), 2_000, 2_000))
            except BadImage as reason:
                self.warnings.append(f"{figure.source} : {reason}.")
            gap_runs = [self._inline.gap("missing_picture")]
        if figure.kind == "diagram":
            try:
                return replace(page, diagram=read_diagram(printable(self._mask(figure.source))).source)
            except BadDiagram as reason:
                self.warnings.append(f"« {slide.title} » : ce schéma ne peut pas être dessiné ({reason}).")
                gap_runs = [self._inline.gap("broken_figure")]
        return replace(page, lines=[*page.lines, SlideLine([Run(f"{page.caption} "), *gap_runs])], caption="")

    def _notes(self, slide: Slide, words_before: int) -> str:
        """Write the speaker's notes: what to say, how long it takes, and the sources."""
        lines = [plain(self._runs(text)) for text in slide.notes]
        if lines and not slide.is_spare:
            duration, end = _speaking_time(slide.spoken), _speaking_time(words_before + slide.spoken)
            lines.append(self._words["timing"].format(own=duration, end=end))
        cited = self._snapshot.corpus.cited(slide.keys)
        if sources := [source.described.get(self._snapshot.language, source.key) for source in cited]:
            lines.append(f"Sources{self._words['colon']}{printable(' ; '.join(sources))}.")
        return "\n".join(filter(None, lines))

    def _pages_of(self, slide: Slide, words_before: int) -> list[PrintedSlide]:
        """Print one slide of the file. Each further figure, and whatever does not fit, takes another page."""
        lines = [line for node in slide.body for line in self._lines(node)]
        title = self._runs(slide.title)
        first = PrintedSlide(title, lines, notes=self._notes(slide, words_before), is_spare=slide.is_spare)
        if slide.figures:
            further = PrintedSlide(title, is_spare=slide.is_spare)
            drafts = [self._with_figure(first, slide.figures[0], slide)]
            drafts += [self._with_figure(further, figure, slide) for figure in slide.figures[1:]]
        else:
            drafts = [_with_key_number(first)]
        pages = [page for draft in drafts for page in paginated(draft, self._snapshot.language)]
        if len(pages) > 1:
            self.warnings.append(f"« {slide.title} » ne tient pas sur une diapositive : elle en prend {len(pages)}.")
        return pages

    def _cover(self, slide: Slide) -> PrintedSlide:
        facts, words, language = self._snapshot.notes.facts, self._words, self._snapshot.language
        days = period(facts, language)
        tutors = [name for name in ("tuteur_entreprise", "tuteur_ecole") if facts.get(name)]
        rows = [
            [facts.get("etudiant", ""), facts.get("formation", ""), facts.get("ecole", "")],
            [facts.get("entreprise", ""), words["dates"].format(start=days[0], end=days[1]) if len(days) == 2 else ""],
            *([f"{words['facts'][name]}{words['colon']}{facts[name]}"] for name in tutors),
            [self._mask(self._snapshot.notes.stage.confidentialite.mention)],
        ]
        lines = []
        for index, row in enumerate(rows):
            if text := typeset(" ".join(" · ".join(filter(None, row)).split()), language):
                lines.append(SlideLine([Run(text, bold=index == 0)], scale=0.7 if index > 1 else 0.85))
        lines += [line for node in slide.body for line in self._lines(node)]
        title = typeset(" ".join((facts.get("titre") or words["defence"]).split()), language)
        return PrintedSlide([Run(title)], lines, notes=self._notes(slide, 0), is_a_cover=True)

    def _closing(self, page: PrintedSlide) -> PrintedSlide:
        """Give the talk's last slide the look of the first, with the student's name, if it is only a few words."""
        if page.has_visual or page.key or len(page.lines) > 2 or any(line.marker for line in page.lines):
            return page
        name = typeset(self._snapshot.notes.facts.get("etudiant", ""), self._snapshot.language)
        signature = [SlideLine([Run(name, bold=True)], scale=0.75)] if name else []
        return replace(page, lines=[*page.lines, *signature], is_a_cover=True)

    def all(self) -> list[PrintedSlide]:
        """Return every printed slide, the cover first."""
        deck = Deck(self._text)
        first, *slides = deck.slides
        pages = [self._cover(first)]
        words_before = first.spoken
        if first.figures:
            self.warnings.append("La diapositive de titre ne montre pas de figure : mettez-la sous un titre « ## ».")
        sides = cycle((False, True))
        for slide in slides:
            slide_pages = self._pages_of(slide, words_before)
            if slide is deck.talk[-1] and len(deck.talk) > 2 and len(slide_pages) == 1:
                slide_pages = [self._closing(slide_pages[0])]
            pages += [
                replace(page, is_mirrored=next(sides)) if page.has_visual and page.lines else page
                for page in slide_pages
            ]
            self.counts.append(len(slide_pages))
            words_before += slide.spoken
        return pages
