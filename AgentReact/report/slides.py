"""`soutenance.md`: a slide under each `##`, with what to say as a quotation, and the spare ones under `# Réserve`."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from AgentReact.report.citations import count_words, keys_in
from AgentReact.report.figures.finding import Figure, figures_in
from AgentReact.report.markdown import SIZE, Node, blocks, shown
from AgentReact.report.outline import headings

SLIDES_FILE, QUESTIONS_FILE = "soutenance.md", "questions.md"
WORDS_A_MINUTE = 130  # an unhurried speaker's
USUAL_MINUTES, LEAST_MINUTES, MOST_MINUTES = 15, 3, 60
MOST_WORDS = 40  # on a slide, with its title
SLACK = 0.1  # of the minutes
TITLES = {"fr": ("Soutenance de {} minutes", "Réserve"), "en": ("Defence, {} minutes", "Spare slides")}
# In the `#` heading that opens the spare slides.
SPARES = re.compile(r"(?i)r[ée]serve|annexe|secours|spare|backup|appendix")
MINUTES = re.compile(r"(?i)\b(\d{1,3}) ?(?:min(?:ute)?s?|mn)\b")


Redo = Literal["nothing", "slides", "questions", "both"]


@dataclass(frozen=True)
class DefenceOrder:
    """What the student wants of the defence. By default, whatever is missing of it. Checkpoints store it."""

    minutes: int = 0
    redo: Redo = "nothing"
    instruction: str = ""  # for a model, about the slides
    moved_slide: int | None = None  # by its printed number
    target: int | None = None  # With none, the moved slide is removed.
    after: bool = False


def _texts(nodes: list[Node]) -> list[str]:
    """List the text of each paragraph and heading, on one line. Tables are left out."""
    children = (child for node in nodes if node.type != "table" for child in node.walk())
    return [" ".join(child.content.split()) for child in children if child.type == "inline"]


@dataclass(frozen=True)
class Slide:
    """One slide of the defence, with its speaker's notes."""

    title: str  # empty for the opening one, which `stage.toml` fills
    text: str  # its Markdown, with its heading
    is_spare: bool = False

    @cached_property
    def _blocks(self) -> list[Node]:
        has_heading = self.title or self.text.startswith("#")
        return blocks(self.text)[1:] if has_heading else blocks(self.text)

    @cached_property
    def figures(self) -> list[Figure]:
        figures = figures_in([block for block in self._blocks if block.type != "blockquote"])
        return [figure for figure in figures if figure.kind != "code"]

    @property
    def body(self) -> list[Node]:
        """The blocks that the slide shows, besides its figures and their captions."""
        captions = {figure.caption_node for figure in self.figures}
        # A picture's paragraph may hold text too, so it stays.
        drawn = captions | {figure.node for figure in self.figures if figure.kind != "picture"}
        return [block for block in self._blocks if block.type != "blockquote" and block not in drawn]

    @property
    def notes(self) -> list[str]:
        return _texts([block for block in self._blocks if block.type == "blockquote"])

    @property
    def words(self) -> int:
        """The number of words that the slide shows."""
        texts = [self.title, *_texts(self.body), *(figure.caption for figure in self.figures)]
        return count_words(re.sub(r"!\[[^\]]*\]\([^)]*\)", "", SIZE.sub("", " ".join(texts))))

    @property
    def spoken(self) -> int:
        """The number of words in the speaker's notes."""
        return count_words(" ".join(self.notes))

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(keys_in(shown(self.text))))


class Deck:
    """The text of `soutenance.md`, parsed into slides."""

    def __init__(self, text: str) -> None:
        self.text = text
        lines = text.split("\n")
        slide_headings = [heading for heading in headings(text) if heading.level <= 2]
        title = slide_headings.pop(0).title if slide_headings and slide_headings[0].level == 1 else ""
        stated = MINUTES.search(title)
        self.minutes = int(stated[1]) if stated else 0
        starts = [heading.line for heading in slide_headings] + [len(lines)]
        self.slides = [Slide("", "\n".join(lines[: starts[0]]).strip())]
        self.divider = ""  # the heading of the spare slides
        is_spare = False
        for heading, end in zip(slide_headings, starts[1:], strict=True):
            slide_text = "\n".join(lines[heading.line : end]).strip()
            if heading.level == 1 and not is_spare and SPARES.search(heading.title):
                self.divider = slide_text
                is_spare = True
            else:
                self.slides.append(Slide(heading.title, slide_text, is_spare))

    @property
    def talk(self) -> list[Slide]:
        return [slide for slide in self.slides if not slide.is_spare]

    @property
    def spoken_minutes(self) -> float:
        return sum(slide.spoken for slide in self.talk) / WORDS_A_MINUTE

    def holding(self, slides: list[Slide]) -> str:
        """Return the deck's text with these slides in place of its own, the spare ones last."""
        texts = [slide.text for slide in slides if not slide.is_spare]
        if spare := [slide.text for slide in slides if slide.is_spare]:
            texts += [self.divider, *spare]
        return "\n\n".join(filter(None, texts)) + "\n"

    def rearranged(self, index: int, target: int | None, is_after: bool) -> str:
        """Return the deck's text with a slide moved before or after the `target`, or removed if there is none."""
        slides = [slide for slide in self.slides if slide is not self.slides[index]]
        if target is not None:
            place = target - 1 if target > index else target
            moved = replace(self.slides[index], is_spare=self.slides[target].is_spare)
            slides.insert(place + 1 if is_after else place, moved)
        return self.holding(slides)

    def lasts(self, minutes: int) -> bool:
        return abs(self.spoken_minutes - minutes) <= SLACK * minutes

    def remarks(self, minutes: int) -> list[str]:
        """Point out the slides that have too many words, and notes that do not fit the `minutes`."""
        remarks = [
            f"« {slide.title} » : {slide.words} mots, pour {MOST_WORDS} au plus."
            for slide in self.slides
            if slide.words > MOST_WORDS
        ]
        if not self.spoken_minutes:
            remarks.append(
                f"Il reste à écrire ce que vous direz, après « > » : {minutes * WORDS_A_MINUTE} mots environ."
            )
        elif not self.lasts(minutes):
            advice = "retirez-en" if self.spoken_minutes > minutes else "ajoutez-y ce que vous direz de plus"
            remarks.append(f"Les notes de l'orateur font {self.spoken_minutes:.0f} minutes sur {minutes} : {advice}.")
        return remarks


def as_checked(text: str) -> str:
    """Rewrite a deck as a single part for the check, line for line. Slide titles state facts, so they become prose."""
    lines = text.split("\n")
    for index, heading in enumerate(headings(text)):
        if heading.level > 1:
            lines[heading.line] = heading.title
        else:
            lines[heading.line] = f"## {heading.title}" if index == 0 else ""
    return "\n".join(lines)
