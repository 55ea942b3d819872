"""Reading what the student brings back from their chat, which may be anything that was on the clipboard."""

import re
from dataclasses import dataclass
from enum import Enum, auto

# The marks that open and close a reply. The request names them between « », where they do not count.
MARK = re.compile(r"(?<![«\w])(?<!«\s)(D[EÉ]BUT|SUITE|FIN)[ \u00a0*_-]{1,3}(R[0-9A-F]{4})\b[*_ ]*")
OUR_REQUEST = re.compile(r"\[(?:Demande R[0-9A-F]{4} du programme|Message \d+ sur \d+)|FORME DE LA RÉPONSE")
WRAPPING_FENCE = re.compile(r"(?ms)^(`{3,})(?:markdown|md|json|text|txt|plaintext)? *\n(.*)\n\1 *$")
LONGEST_COURTESY = 400  # characters, of a greeting or of a closing offer
LEAST_OVERLAP = 15  # characters


class Pasted(Enum):
    """What a text turned out to be."""

    WHOLE = auto()
    CUT = auto()
    UNMARKED = auto()  # It has none of our marks, so only its shape can tell whether it is the reply.
    REQUEST = auto()
    OTHER_REPLY = auto()
    END_ALONE = auto()  # the end of the reply, with no start before it


@dataclass(frozen=True)
class PastedText:
    kind: Pasted
    text: str = ""


def _out_of_its_fence(text: str) -> str:
    """Return what a fence wraps, if it holds all but a greeting and a closing offer."""
    fence = WRAPPING_FENCE.search(text)
    if not fence or max(fence.start(), len(text) - fence.end()) > LONGEST_COURTESY:
        return text.strip()
    is_a_reply = fence[1] != "```" or fence[2].lstrip().startswith(("#", "{", "[")) or not text[: fence.start()].strip()
    return fence[2].strip() if is_a_reply and "## " not in text[: fence.start()] else text.strip()


def _without_closing_offer(text: str) -> str:
    """Drop a chat's last words to the student: what follows a last rule, or else a last paragraph that asks."""
    for separator in ("\n---", "\n"):
        body, _, last = text.rpartition(separator)
        is_an_offer = separator == "\n---" or (
            last.rstrip(" *😊🙂").endswith("?") and re.search(r"\b(?:vous|tu)\b", last)
        )
        if body and is_an_offer and len(last) < LONGEST_COURTESY and "[@" not in last:
            return body.rstrip()
    return text


def last_whole_line(partial: str) -> tuple[str, str]:
    """Split a cut reply into its whole lines, and the last of those that says something."""
    whole = partial.rpartition("\n")[0].rstrip()
    return whole, whole.rpartition("\n")[2]


def _joined(first: str, second: str, between: str) -> str:
    """Join two pieces of a reply, without what the second says again."""
    if first.lstrip().startswith(("{", "[")) and re.match(r"[{\[] *\n", second.lstrip()):
        second = second.lstrip()[1:]  # The chat opened its JSON anew.
    heading = second.lstrip().partition("\n")[0]
    if heading.startswith("## ") and f"\n{heading}\n" in f"\n{first}\n":  # It began the cut part again.
        return f"\n{first}\n".rpartition(f"\n{heading}\n")[0].strip() + "\n\n" + second.strip()
    opening = second.lstrip()[:LEAST_OVERLAP]
    position = first.find(opening) if len(opening) == LEAST_OVERLAP else -1
    while position >= 0:
        if second.lstrip().startswith(first[position:].rstrip()):
            return first[:position] + second.lstrip()
        position = first.find(opening, position + 1)
    return first + between + second


def _between_lines(first: str, second: str) -> str:
    """Return what parts two lines: rows, items and code follow each other, and paragraphs have a blank line."""
    is_in_code = first.count("```") % 2 == 1
    return "\n" if is_in_code or second.lstrip().startswith(("|", "- ", '"', "{")) else "\n\n"


def read_pasted(pasted: str, code: str, partial: str = "") -> PastedText:
    """Find the reply to the request `code` in a text. `partial` is the start of it that came before, if any."""
    text = pasted.replace("\r\n", "\n").replace("\r", "\n")
    marks = list(MARK.finditer(text))
    ours = [mark for mark in marks if mark[2] == code]
    if not ours:
        if OUR_REQUEST.search(text):
            return PastedText(Pasted.REQUEST)
        return (
            PastedText(Pasted.OTHER_REPLY)
            if marks
            else PastedText(Pasted.UNMARKED, _without_closing_offer(_out_of_its_fence(text)))
        )
    opening = next((mark for mark in reversed(ours) if mark[1] != "FIN"), None)
    start = opening.end() if opening else 0
    closing = next((mark for mark in ours if mark[1] == "FIN" and mark.start() >= start), None)
    piece = text[start : closing.start()].rstrip("*_ ") if closing else re.sub(r"\n`{4,}\s*$", "", text[start:])
    if opening and opening[1] != "SUITE":
        reply = piece.lstrip()
    elif not partial:
        return PastedText(Pasted.END_ALONE)
    elif opening:
        whole, _ = last_whole_line(partial)
        reply = _joined(whole, piece.strip("\n"), _between_lines(whole, piece))
    else:
        piece = re.sub(r"\A\s*`{3,}(?:markdown|md|json|text)?\n", "", piece)
        reply = _joined(partial, piece, "\n\n" if piece.startswith("#") else "")
    return PastedText(Pasted.WHOLE, _out_of_its_fence(reply)) if closing else PastedText(Pasted.CUT, reply)
