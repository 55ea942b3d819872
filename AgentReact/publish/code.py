"""A block of code, in colours, and cut to the width of the page."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String
from pygments.util import ClassNotFound

from AgentReact.publish.document import GREY, Run, Runs

CHARACTER_WIDTH = 5.5  # points
# Dark enough to be read when printed in grey.
COLOURS = {Comment: GREY, String: "1E6B3C", Number: "9A4A00", Keyword: "0B4FB3", Name.Tag: "0B4FB3"}
COLOURS |= dict.fromkeys((Name.Function, Name.Class, Name.Builtin, Name.Decorator, Name.Attribute), "6A2C91")


def _colours(code: str, language: str) -> list[str]:
    """Return the colour of each character. The language is never guessed: a log would come out as some program."""
    colours = [""] * len(code)
    if not language:  # Pygments would look through every installed package for a lexer of that name.
        return colours
    try:
        lexer = get_lexer_by_name(language, startinline=True)  # PHP is quoted without its opening tag.
    except ClassNotFound:
        return colours
    position = 0
    for _, kind, text in lexer.get_tokens_unprocessed(f"{code}\n"):
        colour = next((colour for family, colour in COLOURS.items() if kind in family), "")
        colours[position : position + len(text)] = [colour] * len(text)
        position += len(text)
    return colours


def _wrapped(code: str, colours: list[str], columns: int) -> Iterator[tuple[str, str]]:
    """Yield each character with its colour, and a line break wherever a row is full."""
    column = 0
    for character, colour in zip(code, colours, strict=False):
        if column == columns and character != "\n":
            yield "\n", colour
            column = 0
        yield character, colour
        column = 0 if character == "\n" else column + 1


def code_runs(code: str, language: str, width: float) -> Runs:
    code = code.expandtabs(4).rstrip("\n")
    characters = _wrapped(code, _colours(code, language), int(width / CHARACTER_WIDTH))
    return [Run("".join(text for text, _ in run), colour=colour) for colour, run in groupby(characters, itemgetter(1))]
