"""Text as a page should have it, and the words that export adds."""

import re
import tomllib
from pathlib import Path

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
# XML cannot hold these, and no font draws them.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
NO_BREAK = "\u00a0"
# Where French wants a no-break space.
FRENCH_SPACES = [
    r" (?=[:;!?»%€](?:\W|$))",  # `mot :`, `5 %`
    r"(?<=«) ?(?=\S)",  # `«mot`
    r"(?<=\S)(?=»)",  # `mot»`
    r"(?<=[^\W\d_]{2})(?=[!?](?: |$))",  # `mot!`
    r"(?<=\d) (?=\d{3}\b|°|h\b)|(?<=\d h) (?=\d)|(?<=\bM\.) ",  # `1 000`, `9 h 30`, `M. Martin`
    r"(?<=\d) (?=[kMGTcmµ]?(?:m|g|s|o|L|V|W|Hz)(?![\w’]))",  # `42 cm`, `3 Go`
]


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text)


def typeset(text: str, language: str) -> str:
    """Curl the apostrophes and, in French, put in the no-break spaces."""
    text = re.sub(r"(?<=[^\W\d_])'(?=\w|$)", "’", printable(text))
    if language == "fr":
        for pattern in FRENCH_SPACES:
            text = re.sub(pattern, NO_BREAK, text)
    return text
