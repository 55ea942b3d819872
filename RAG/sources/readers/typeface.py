"""What the look of a text says: exponents, indices, struck and hidden words, symbol fonts.

Every reader wraps such runs in marks, and `as_seen` turns the marked text into what the student sees.
"""

import re
from enum import StrEnum


class Look(StrEnum):
    """How a run of text looks. Each value is the mark that opens such a run: a noncharacter, which no text holds."""

    PLAIN = ""
    RAISED = "\ufdd0"
    LOWERED = "\ufdd1"
    STRUCK = "\ufdd2"
    HIDDEN = "\ufdd3"
    SYMBOL = "\ufdd4"

    def __call__(self, text: str) -> str:
        """Wrap a text in this look's marks. Inner marks are dropped, so a struck or hidden run takes all it holds."""
        return f"{self}{MARKS.sub('', text)}{END}" if self and text else text


SHIFTS = {"superscript": Look.RAISED, "subscript": Look.LOWERED}
END, WAS_STRUCK = "\ufdd5", "\ufdd6"
NOTE_OPENING = " (note : "
MARKS = re.compile("[\ufdd0-\ufdd5]")
# A marked run: its opening mark, its text, then END.
RUN = re.compile("([\ufdd0-\ufdd4])([^\ufdd0-\ufdd5]*)\ufdd5")
# Two runs or more in a row that have the same look.
ADJACENT_RUNS = re.compile("([\ufdd0-\ufdd4])[^\ufdd0-\ufdd5]*\ufdd5(?:\\1[^\ufdd0-\ufdd5]*\ufdd5)+")
FIGURES = "0123456789+-−–"
RAISED_FIGURES, LOWERED_FIGURES = str.maketrans(FIGURES, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻"), str.maketrans(FIGURES, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋")
ABBREVIATION = re.compile(r"(?i)i?[eè]?[rm]?es?|ers?|nde?s?|st|rd|th|os?|r|lles?|tm|\W*")  # `1er`, `Mme`, `no`
SYMBOL_FONT = str.maketrans(
    "abcdefghiklmnopqrstuwxyzDFGLPQSWX\xa3\xa5\xac\xad\xae\xaf\xb3\xb4\xb7\xb8\xb9\xbb\xd6\xde\xe5",
    "αβχδεφγηικλµνοπθρστυωξψζΔΦΓΛΠΘΣΩΞ≤∞←↑→↓≥×•÷≠≈√⇒∑",
)
WINGDINGS = str.maketrans("\xe0\xe8\xf0\xdf\xe7\xf3\xfc\xfe\xfb\xfd\xa7\xd8JL", "→→⇒←←⇔✓✓✗✗••☺☹")
PRIVATE_CODES = {0xF000 + code: code for code in range(0x20, 0x100)}  # where Office keeps a symbol font's letters


def in_font(text: str, font: str) -> str:
    """Translate text set in Symbol or Wingdings into the signs that the font shows: `a` in Symbol is `α`."""
    table = {"symbol": SYMBOL_FONT, "wingdings": WINGDINGS}.get(font.strip("'\" ").lower())
    return text.translate(PRIVATE_CODES).translate(table) if table else text


def _render_run(run: re.Match[str]) -> str:
    """Return the plain text that stands for a marked run. A struck or hidden run leaves its line breaks."""
    look, text = Look(run[1]), run[2]
    if look in (Look.STRUCK, Look.HIDDEN):
        trace = WAS_STRUCK if look is Look.STRUCK and text.strip() else ""
        return trace + "\n" * text.count("\n")
    if look is Look.SYMBOL:
        return in_font(text, "symbol")
    if look is Look.LOWERED:  # `CO2` is how a report spells it.
        follows_a_figure = run.string[: run.start()][-1:].isdecimal()
        return text.translate(LOWERED_FIGURES) if follows_a_figure else text
    bare = text.strip()
    if not bare.strip(FIGURES):
        return text.translate(RAISED_FIGURES)
    if ABBREVIATION.fullmatch(bare):
        return text
    return text.replace(bare, f"^{bare}" if bare.isalnum() else f"^({bare})")


def as_seen(text: str) -> str:
    """Turn marked text into what the student sees. `WAS_STRUCK` stands for each struck run, so as to warn of it."""
    if text.isascii():
        return text
    joined = ADJACENT_RUNS.sub(lambda run: Look(run[1])(run[0]), text)
    return MARKS.sub("", RUN.sub(_render_run, joined))


def as_note(text: str) -> str:
    """Spell a footnote in brackets, to be put where it is called, so that it stays in its week."""
    return f"{NOTE_OPENING}{' '.join(text.split())})" if text.strip() else ""
