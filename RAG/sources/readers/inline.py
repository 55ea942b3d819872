"""The markup inside one line of Markdown. What is not surely markup stays as it is typed."""

import html
import re

from RAG.sources.readers.lines import Shown
from RAG.sources.readers.typeface import Look, as_seen

CODE = re.compile(r"(`[^`]{1,500}`)")
CODE_MARK = "\ufdd7"  # stands for a span of code while the markup around it is read
ATTRIBUTES = r"""(?:\s+[\w-]{1,30}=(?:"[^"]*"|'[^']*'|[^\s<>]+)| open){0,12}\s?/?"""
# `e<a max et T>5` is no tag: a tag's attributes have values.
TAG = re.compile(
    r"(?i)</?(?:h[1-6]|b|strong|em|i|u|br|p|div|span|center|details|summary|font|a|mark|ins|blockquote|[uo]l|li|hr"
    rf"|table|thead|tbody|t[rhd]|figure|figcaption|small){ATTRIBUTES}>"
)
BETWEEN_CELLS = re.compile(r"(?i)(?<=</t[hd]>)\s*(?=<t[hd][ >])")
BOLD = re.compile(r"(?<![\w)])\*\*(?=\S)([^*]{1,300})\*\*|(?<!\w)__(?=\S)([^_]{1,300} [^_]{0,300})__")
LOOKS = {
    Look.STRUCK: re.compile(r"(?i)~~(?=[^\s~])(.{1,2000}?)~~|<(?:s|del|strike)>(.{1,2000}?)</(?:s|del|strike)>"),
    Look.RAISED: re.compile(r"(?i)<sup>(.{1,200}?)</sup>|(?<=\w)\^(-?\w{1,4})\^"),
    Look.LOWERED: re.compile(r"(?i)<sub>(.{1,200}?)</sub>|(?<=[A-Za-z])~(\d{1,2})~"),
}
COMMENT = re.compile(r"<!--(?:(?!<!--).){0,2000}?-->")
# `![alt](path)`, `![alt][label]`, Obsidian's `![[photo.png]]`, or `<img src="…">`.
PICTURE = re.compile(
    r"!\[(?P<alt>[^\[\]]{0,300})\](?:\(<?(?P<path>(?:[^()<>\"]|\([^()]{0,20}\))*+)>?(?:\"[^\"]{0,300}\")?\)"
    r"|\[(?P<label>[^\[\]]{1,100})\])|!\[\[(?P<wiki>[^\[\]|]{1,300}\.\w{3,4})(?:\|[^\[\]]{0,100})?\]\]"
    r"|(?i:<img\s[^<>]{0,300}?src=[\"'](?P<src>[^\"']*+)[\"'][^<>]{0,300}>)"
)
# A sign that a backslash keeps from being markup: `\#`, `1\.`, `a\_b`.
ESCAPED = re.compile(r"(?<![\w\\:])\\([-+=<>#~!\[\]*])|(?<=\d)\\([.)-])|(?<=\w)\\([_\]!])")
ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,6}|#x[\da-fA-F]{1,5});")


def _read_markup(text: str) -> str:
    """Turn the markup of a text that holds no code into looks, and resolve its escapes and entities."""
    text = COMMENT.sub(lambda comment: Look.HIDDEN(comment[0]), text)
    for look, pattern in LOOKS.items():
        text = pattern.sub(lambda match, look=look: look(match[1] or match[2]), text)  # type: ignore[misc]
    text = BOLD.sub(lambda match: match[1] or match[2], text)
    text = BETWEEN_CELLS.sub(" | ", text)
    text = TAG.sub(lambda tag: " " if tag[0].lower().startswith(("<br", "<li")) else "", text)
    text = ESCAPED.sub(lambda match: match[1] or match[2] or match[3], text)
    return ENTITY.sub(lambda match: html.unescape(match[0]), text)


def plain(text: str) -> str:
    """Return a line as it is seen, without its inline markup. Spans of code stay as they are typed."""
    if not re.search(r"[<*_~^\\&]", text):
        return text.strip()
    code = iter(CODE.findall(text))  # It is set aside, so that markup may go around it and none is read in it.
    prose = _read_markup(CODE.sub(CODE_MARK, text))
    return as_seen(re.sub(CODE_MARK, lambda _: next(code, ""), prose)).strip()


def without_pictures(text: str, addresses: dict[str, str]) -> tuple[str, tuple[Shown, ...]]:
    """Split a line into its text and its pictures. `addresses` resolves the label in `![alt][label]`."""
    pictures = []
    for match in PICTURE.finditer(text):
        address = match["path"] or match["wiki"] or match["src"] or addresses.get(match["label"], "")
        pictures.append(Shown.at(address.strip(), match["alt"] or ""))
    return PICTURE.sub("", text) if pictures else text, tuple(pictures)
