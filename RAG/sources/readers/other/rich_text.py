"""RTF, through striprtf. It gives bare text, so how each run looks is marked in the source first."""

import re
from dataclasses import dataclass, replace

from striprtf.striprtf import rtf_to_text

from RAG.sources.readers.lines import Line, Shown
from RAG.sources.readers.markdown import parse_text
from RAG.sources.readers.typeface import END, Look, as_seen

TOKEN = re.compile(r"\\([a-z]{1,32})(-?\d{1,10})? ?|\\.|[{}]", re.DOTALL)
SWITCHES = {"v": Look.HIDDEN, "deleted": Look.HIDDEN, "strike": Look.STRUCK, "striked": Look.STRUCK}
SWITCHES |= {"super": Look.RAISED, "sub": Look.LOWERED}
PICTURE = re.compile(r"\\(?:png|jpeg)blip(?:\\[a-z]+-?\d*|\{[^{}]*\}|\s)*((?:[\da-fA-F]|\s){200,})")


@dataclass(frozen=True)
class Group:
    looks: frozenset[Look] = frozenset()
    is_a_note: bool = False

    @property
    def look(self) -> Look:
        return next((look for look in (*SWITCHES.values(), Look.SYMBOL) if look in self.looks), Look.PLAIN)

    def after(self, word: str, value: str | None, symbol_fonts: list[str]) -> "Group":
        if word in SWITCHES or word == "f":
            look, is_on = (Look.SYMBOL, value in symbol_fonts) if word == "f" else (SWITCHES[word], value != "0")
            return replace(self, looks=self.looks | {look} if is_on else self.looks - {look})
        ended = {"plain": self.looks, "nosupersub": {Look.RAISED, Look.LOWERED}}.get(word, set())
        return replace(self, looks=self.looks - ended)


def _literal(marks: str) -> str:
    return "".join(f"{{\\uc0\\u{ord(mark)} }}" for mark in marks)


def _marked(source: str, symbol_fonts: list[str]) -> str:
    groups = [Group(), Group()]

    def token(found: re.Match[str]) -> str:
        before, text = groups[-1], found[0]
        if text == "{":
            groups.append(replace(before, is_a_note=False))
        elif text == "}" and len(groups) > 1:
            groups.pop()
        elif found[1] == "footnote":
            groups[-1], text = Group(is_a_note=True), " (note : "
        elif found[1] in ("listtext", "pntext") or (before.is_a_note and found[1] == "par"):
            return "{}"  # The library would leave a list's label out, and cut the line at a note's end.
        elif found[1]:
            groups[-1] = before.after(found[1], found[2], symbol_fonts)
        text = f"){text}" if text == "}" and before.is_a_note else text
        if before.look is groups[-1].look:
            return text
        return _literal(END if before.look else "") + text + _literal(groups[-1].look)

    return TOKEN.sub(token, re.sub(r"\\\*(?=\\footnote)", "", source))


def read(data: bytes) -> list[Line]:
    source = data.decode("latin-1")  # It names its own code page.
    table = re.search(r"\{\\fonttbl(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}", source)
    fonts, start = (table[0], table.end()) if table else ("", 0)
    symbol_fonts = re.findall(r"\\f(\d+)(?:\\[a-z]+\d*|\s|\{[^{}]*\})*Symbol\b", fonts)
    opening = re.sub(r"\\fcharset2\b", r"\\fcharset0", source[:start])
    lines = parse_text(
        as_seen(rtf_to_text(opening + _marked(source[start:], symbol_fonts), errors="replace")).replace("|", " | ")
    )
    held = (re.sub(r"\s", "", found[1]) for found in PICTURE.finditer(source))
    return lines + [Line("", pictures=(Shown.held(bytes.fromhex(one[: len(one) // 2 * 2])),)) for one in held]
