"""Text as a page should have it, and the words that export adds."""

import re
import tomllib
from pathlib import Path

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
# XML cannot hold these, and no font draws them.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
NO_BREAK = "\u00a0"
FRENCH_SPACES = [
    (r" (?=[:;!?»%€](?:\W|$))", NO_BREAK),
    (r"(?<=«) ?(?=\S)", NO_BREAK),
    (r"(?<=\S)(?=»)", NO_BREAK),
    (r"(?<=[^\W\d_]{2})(?=[!?](?: |$))", NO_BREAK),
    (r"(?<=\d) (?=\d{3}\b|°|h\b)|(?<=\d h) (?=\d)|(?<=\bM\.) ", NO_BREAK),
]


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text)


def typeset(text: str, language: str) -> str:
    text = re.sub(r"(?<=[^\W\d_])'(?=\w|$)", "’", printable(text))
    for pattern, space in FRENCH_SPACES if language == "fr" else []:
        text = re.sub(pattern, space, text)
    return text
