"""Finding a quotation in a text, whatever its case, accents, spaces and punctuation."""

from AgentReact.report.outline import Outline
from RAG.language.text import WORD, fold_in_place, span_of_words

OPENING_WORDS = 6  # enough to find a passage whose end was misquoted


def span_of(quotation: str, text: str) -> tuple[int, int] | None:
    """Return where the text has the quotation's words, or else its first ones."""
    quoted, folded = WORD.findall(fold_in_place(quotation)), fold_in_place(text)
    return span_of_words(quoted, folded) or span_of_words(quoted[:OPENING_WORDS], folded)


def located(quotation: str, draft: Outline, after: int = 0) -> tuple[str, str]:
    """Return the draft's own spelling of a quotation and the title of its part, or two empty strings."""
    text = draft.text[after:]
    if not (span := span_of(quotation, text)):
        return "", ""
    line = draft.text.count("\n", 0, after + span[0])
    part = next((part for part in reversed(draft.parts) if part.start <= line), None)
    return " ".join(text[slice(*span)].split()), part.title if part else ""
