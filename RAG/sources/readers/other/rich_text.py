"""RTF, through striprtf. It gives bare text, so how each run looks is marked in the source first."""

import re
from dataclasses import dataclass, replace

from striprtf.striprtf import rtf_to_text

from RAG.sources.readers.lines import Line, Shown
from RAG.sources.readers.markdown import parse_text
from RAG.sources.readers.typeface import END, NOTE_OPENING, Look, as_seen

# A control word and its value (`\strike0`), an escaped character, or a brace.
TOKEN = re.compile(r"\\([a-z]{1,32})(-?\d{1,10})? ?|\\.|[{}]", re.DOTALL)
SWITCHES = {"v": Look.HIDDEN, "deleted": Look.HIDDEN, "strike": Look.STRUCK, "striked": Look.STRUCK}
SWITCHES |= {"super": Look.RAISED, "sub": Look.LOWERED}
# A PNG or a JPEG, whose bytes are spelled in hexadecimal.
PICTURE = re.compile(r"\\(?:png|jpeg)blip(?:\\[a-z]+-?\d*|\{[^{}]*\}|\s)*((?:[\da-fA-F]|\s){200,})")


@dataclass(frozen=True)
class Group:
    """The state inside a pair of braces: the looks that are on, and whether it is a footnote."""

    looks: frozenset[Look] = frozenset()
    is_a_note: bool = False

    @property
    def look(self) -> Look:
        """Return the look that prevails among those that are on."""
        return next((look for look in (*SWITCHES.values(), Look.SYMBOL) if look in self.looks), Look.PLAIN)

    def _switched(self, look: Look, is_on: bool) -> "Group":
        return replace(self, looks=self.looks | {look} if is_on else self.looks - {look})

    def after(self, word: str, value: str | None, symbol_fonts: list[str]) -> "Group":
        """Return the group's state after a control word."""
        if word == "f":
            return self._switched(Look.SYMBOL, is_on=value in symbol_fonts)
        if word in SWITCHES:
            return self._switched(SWITCHES[word], is_on=value != "0")
        ended = {"plain": self.looks, "nosupersub": {Look.RAISED, Look.LOWERED}}.get(word, set())
        return replace(self, looks=self.looks - ended)


def _rtf_escaped(marks: str) -> str:
    return "".join(f"{{\\uc0\\u{ord(mark)} }}" for mark in marks)


def _with_look_marks(source: str, symbol_fonts: list[str]) -> str:
    """Insert a mark in the RTF source wherever the look changes, and put footnotes in brackets."""
    groups = [Group(), Group()]

    def rewrite(token: re.Match[str]) -> str:
        before = groups[-1]
        text, word, value = token[0], token[1], token[2]
        if text == "{":
            groups.append(replace(before, is_a_note=False))
        elif text == "}" and len(groups) > 1:
            groups.pop()
        elif word == "footnote":
            groups[-1] = Group(is_a_note=True)
            text = NOTE_OPENING
        elif word in ("listtext", "pntext") or (before.is_a_note and word == "par"):
            return "{}"  # The library would leave a list's label out, and cut the line at a note's end.
        elif word:
            groups[-1] = before.after(word, value, symbol_fonts)
        if text == "}" and before.is_a_note:
            text = ")}"
        if before.look is groups[-1].look:
            return text
        return _rtf_escaped(END if before.look else "") + text + _rtf_escaped(groups[-1].look)

    return TOKEN.sub(rewrite, source.replace(r"\*\footnote", r"\footnote"))


def read(data: bytes) -> list[Line]:
    source = data.decode("latin-1")  # It names its own code page.
    table = re.search(r"\{\\fonttbl(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}", source)
    fonts, start = (table[0], table.end()) if table else ("", 0)
    symbol_fonts = re.findall(r"\\f(\d+)(?:\\[a-z]+\d*|\s|\{[^{}]*\})*Symbol\b", fonts)
    opening = re.sub(r"\\fcharset2\b", r"\\fcharset0", source[:start])
    text = rtf_to_text(opening + _with_look_marks(source[start:], symbol_fonts), errors="replace")
    lines = parse_text(as_seen(text).replace("|", " | "))
    for picture in PICTURE.finditer(source):
        digits = "".join(picture[1].split())
        whole_bytes = digits[: len(digits) // 2 * 2]
        lines.append(Line("", pictures=(Shown.held(bytes.fromhex(whole_bytes)),)))
    return lines
