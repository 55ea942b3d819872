"""`soutenance.md`: a slide under each `##`, with what to say as a quotation, and the spare ones under `# Réserve`."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from AgentReact.report.citations import keys_in, without_citations
from AgentReact.report.figures.finding import Figure, figures_in
from AgentReact.report.markdown import Node, blocks, shown
from AgentReact.report.outline import headings

SLIDES_FILE, QUESTIONS_FILE = "soutenance.md", "questions.md"
WORDS_A_MINUTE = 130  # an unhurried speaker's
USUAL_MINUTES, LEAST_MINUTES, MOST_MINUTES = 15, 3, 60
MOST_WORDS = 40  # on a slide, with its title
SLACK = 0.1  # of the minutes
TITLES = {"fr": ("Soutenance de {} minutes", "Réserve"), "en": ("Defence, {} minutes", "Spare slides")}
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


def count_words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in without_citations(text).split())


def _texts(nodes: list[Node]) -> list[str]:
    found = (one for node in nodes if node.type != "table" for one in node.walk() if one.type == "inline")
    return [" ".join(one.content.split()) for one in found]


@dataclass(frozen=True)
class Slide:
    title: str  # empty for the opening one, which `stage.toml` fills
    text: str  # its Markdown, with its heading
    is_spare: bool = False

    @cached_property
    def _blocks(self) -> list[Node]:
        return blocks(self.text)[bool(self.title or self.text.startswith("#")) :]

    @cached_property
    def figures(self) -> list[Figure]:
        return list(figures_in([one for one in self._blocks if one.type != "blockquote"]))

    @property
    def body(self) -> list[Node]:
        """What is shown, besides its figures."""
        drawn = {node for one in self.figures for node in (one.caption_node, one.kind != "picture" and one.node)}
        return [one for one in self._blocks if one.type != "blockquote" and one not in drawn]

    @property
    def notes(self) -> list[str]:
        return _texts([one for one in self._blocks if one.type == "blockquote"])

    @property
    def words(self) -> int:
        texts = [self.title, *_texts(self.body), *(one.caption for one in self.figures)]
        return count_words(re.sub(r"!\[[^\]]*\]\([^)]*\)", "", " ".join(texts)))

    @property
    def spoken(self) -> int:
        return count_words(" ".join(self.notes))

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(keys_in(shown(self.text))))


class Deck:
    def __init__(self, text: str) -> None:
        self.text, lines = text, text.split("\n")
        found = [one for one in headings(text) if one.level <= 2]
        opening = found.pop(0) if found and found[0].level == 1 else None
        self.minutes = int(stated[1]) if opening and (stated := MINUTES.search(opening.title)) else 0
        starts, is_spare = [one.line for one in found] + [len(lines)], False
        self.slides = [Slide("", "\n".join(lines[: starts[0]]).strip())]
        self.divider = ""  # the heading of the spare slides
        for heading, end in zip(found, starts[1:], strict=True):
            own = "\n".join(lines[heading.line : end]).strip()
            if heading.level == 1 and not is_spare and SPARES.search(heading.title):
                self.divider, is_spare = own, True
            else:
                self.slides.append(Slide(heading.title, own, is_spare))

    @property
    def talk(self) -> list[Slide]:
        return [one for one in self.slides if not one.is_spare]

    @property
    def spoken_minutes(self) -> float:
        return sum(one.spoken for one in self.talk) / WORDS_A_MINUTE

    def holding(self, slides: list[Slide]) -> str:
        spare = [one.text for one in slides if one.is_spare]
        texts = [one.text for one in slides if not one.is_spare] + ([self.divider, *spare] if spare else [])
        return "\n\n".join(filter(None, texts)) + "\n"

    def rearranged(self, at: int, target: int | None, is_after: bool) -> str:
        """With no target, the slide is removed."""
        slides = [one for one in self.slides if one is not self.slides[at]]
        if target is not None:
            place = target - (target > at) + is_after
            slides.insert(place, replace(self.slides[at], is_spare=self.slides[target].is_spare))
        return self.holding(slides)

    def remarks(self, minutes: int) -> list[str]:
        told = [
            f"« {slide.title} » : {slide.words} mots, pour {MOST_WORDS} au plus."
            for slide in self.slides
            if slide.words > MOST_WORDS
        ]
        if abs(self.spoken_minutes - minutes) > SLACK * minutes:
            advice = "retirez-en" if self.spoken_minutes > minutes else "ajoutez-y ce que vous direz de plus"
            told.append(f"Les notes de l'orateur font {self.spoken_minutes:.0f} minutes sur {minutes} : {advice}.")
        return told


def as_checked(text: str) -> str:
    """Return it as one part, with the same lines. A title states a fact too, so it becomes a sentence."""
    lines = text.split("\n")
    for at, heading in enumerate(headings(text)):
        lines[heading.line] = heading.title if heading.level > 1 else "" if at else f"## {heading.title}"
    return "\n".join(lines)
