"""Bringing a model's notes to the minutes given. A model counts words badly, and code adds none of its own."""

from dataclasses import replace

from AgentReact.defence.sentences import is_provisional, speakable_claims, spoken, stands_alone
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.claims import Claim, claims
from AgentReact.report.outline import Outline
from AgentReact.report.slides import SLACK, WORDS_A_MINUTE, Deck, Slide, count_words
from RAG.language.terms import terms

ALREADY_SAID, LEAST_RELATED = 0.5, 3  # a share of a sentence's terms; terms that it has in common with a slide
LEAST_SENTENCES = 3  # that a slide's notes keep


def _note_sentences(slide: Slide) -> list[str]:
    return [spoken(claim) for claim in claims(Outline("\n\n".join(slide.notes)))]


def _with_notes(slide: Slide, sentences: list[str]) -> Slide:
    shown = "\n".join(line for line in slide.text.split("\n") if not line.startswith(">")).strip()
    return replace(slide, text=f"{shown}\n\n> {' '.join(sentences)}")


def _best_addition(slide: Slide, slides: list[Slide], spare: list[Claim]) -> Claim | None:
    """Choose the spare sentence that bears most on the slide, among those that no slide's notes say yet."""
    notes_terms = [terms(" ".join(other.notes)) for other in slides]
    slide_terms = terms(slide.text)

    def is_suitable(claim: Claim) -> bool:
        claim_terms = terms(claim.text)
        is_fresh = all(len(claim_terms & noted) < ALREADY_SAID * len(claim_terms) for noted in notes_terms)
        return is_fresh and bool(set(claim.keys) & set(slide.keys)) and len(claim_terms & slide_terms) >= LEAST_RELATED

    suitable = filter(is_suitable, spare)
    return max(suitable, key=lambda claim: len(terms(claim.text) & slide_terms) / count_words(claim.text), default=None)


def timed(deck: Deck, minutes: int, snapshot: Snapshot) -> str:
    """Fit the notes to the minutes: drop the ends of the longest, or add the report's sentences to the shortest."""
    slides = list(deck.slides)
    aim = minutes * WORDS_A_MINUTE

    def overrun() -> float:
        return (sum(slide.spoken for slide in slides if not slide.is_spare) - aim) / aim

    after_opening = list(range(1, len(deck.talk)))
    if abs(overrun()) <= SLACK or not after_opening:
        return deck.text
    adjustable = after_opening[:-1] or after_opening  # The closing slide stays as it is, unless it is the only one.
    while overrun() > SLACK / 2:
        longest = max(adjustable, key=lambda index: slides[index].spoken)
        sentences = _note_sentences(slides[longest])
        if len(sentences) <= LEAST_SENTENCES:
            break
        slides[longest] = _with_notes(slides[longest], sentences[:-1])
    parts = [part for part in snapshot.report.top_parts if part.spec.in_body]
    cited = [claim for part in parts for claim in speakable_claims(part, snapshot) if claim.keys]
    spare = [claim for claim in cited if stands_alone(claim.text) and not is_provisional(claim, snapshot)]
    while overrun() < -SLACK / 2 and adjustable:
        shortest = min(adjustable, key=lambda index: slides[index].spoken)
        if claim := _best_addition(slides[shortest], slides, spare):
            slides[shortest] = _with_notes(slides[shortest], [*_note_sentences(slides[shortest]), spoken(claim)])
            spare.remove(claim)
        else:
            adjustable.remove(shortest)
    return deck.holding(slides)
