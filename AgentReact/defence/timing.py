"""Bringing a model's notes to the minutes given. A model counts words badly, and code adds none of its own."""

from dataclasses import replace

from AgentReact.defence.sentences import is_provisional, spoken, stands_alone, told_in
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.claims import claims
from AgentReact.report.outline import Outline
from AgentReact.report.slides import SLACK, WORDS_A_MINUTE, Deck, Slide, count_words
from RAG.language.terms import terms

ALREADY_SAID, LEAST_RELATED = 0.5, 2  # a share of a sentence's terms; terms that it has in common with a slide
LEAST_SENTENCES = 3


def _sentences(slide: Slide) -> list[str]:
    return [spoken(one) for one in claims(Outline("\n\n".join(slide.notes)))]


def _saying(slide: Slide, sentences: list[str]) -> Slide:
    shown = "\n".join(line for line in slide.text.split("\n") if not line.startswith(">")).strip()
    return replace(slide, text=f"{shown}\n\n> {' '.join(sentences)}")


def timed(deck: Deck, minutes: int, snapshot: Snapshot) -> str:
    """Drop the ends of the longest notes, or add the report's sentences to the slides that they bear on."""
    slides, aim, talk = list(deck.slides), minutes * WORDS_A_MINUTE, range(1, len(deck.talk))

    def late() -> float:
        return (sum(one.spoken for one in slides if not one.is_spare) - aim) / aim

    if abs(late()) <= SLACK or not talk:
        return deck.text
    while late() > SLACK / 2:
        at = max(talk[:-1] or talk, key=lambda at: slides[at].spoken)
        if len(sentences := _sentences(slides[at])) <= LEAST_SENTENCES:
            break
        slides[at] = _saying(slides[at], sentences[:-1])
    told = (one for part in snapshot.report.top_parts if part.spec.in_body for one in told_in(part, snapshot))
    spare = [one for one in told if one.keys and stands_alone(one.text) and not is_provisional(one, snapshot)]
    open_slides = list(talk[:-1] or talk)
    while late() < -SLACK / 2 and open_slides:
        at = min(open_slides, key=lambda at: slides[at].spoken)
        said, own = [terms(" ".join(one.notes)) for one in slides], terms(slides[at].text)
        fresh = (
            one
            for one in spare
            if all(len(terms(one.text) & each) < ALREADY_SAID * len(terms(one.text)) for each in said)
        )
        near = [
            one for one in fresh if set(one.keys) & set(slides[at].keys) and len(terms(one.text) & own) >= LEAST_RELATED
        ]
        if best := max(near, key=lambda one: len(terms(one.text) & own) / count_words(one.text), default=None):
            slides[at] = _saying(slides[at], [*_sentences(slides[at]), spoken(best)])
            spare.remove(best)
        else:
            open_slides.remove(at)
    return deck.holding(slides)
