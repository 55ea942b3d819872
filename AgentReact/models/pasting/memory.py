"""What the student's current chat has read, so that it is not sent again."""

import re
from dataclasses import dataclass, field

from AgentReact.prompts.templates import as_data, prompt
from RAG.language.text import words
from RAG.workspace.files import digest

START_ENDS = "</donnees>\n\nTÂCHE\n"  # No data can hold this, since `as_data` defuses the mark.
TITLED_DATA = re.compile(r"(?s)([^\n]+)\n<donnees>\n(.*?)\n</donnees>")
LONG_RULE = 300  # characters: a shorter paragraph of a task is simply said again
RULE_OPENING = 50  # characters


@dataclass
class ChatRecord:
    """The state of the exchanges, as it is stored."""

    known: dict[str, str] = field(default_factory=dict)  # a digest of each block that the chat has, by its first line
    has_written: bool = False
    longest_message: int = 0  # in characters, once the student has said that their chat has a limit
    replies: list[str] = field(default_factory=list)  # digests of the last ones
    code: str = ""  # of the request that waits
    pieces_sent: int = 0  # of that request
    partial: str = ""  # its reply so far, if that was cut


def _blocks(text: str) -> list[str]:
    """Cut the sources at each source, and a report at each part."""
    opening = "=== " if text.startswith("=== ") else "## "
    return [block.strip() for block in re.split(rf"(?m)^(?={opening})", text) if block.strip()]


def _fingerprint(block: str) -> tuple[str, str]:
    """Digest a block's first line and its whole text. Only words count, since the program tidies the Markdown."""
    name, content = (digest(" ".join(words(text)))[:10] for text in (block.partition("\n")[0], block))
    return name, content


def _is_known(block: str, known: dict[str, str]) -> bool:
    name, content = _fingerprint(block)
    return known.get(name) == content


def _split(request: str) -> tuple[list[tuple[str, list[str]]], list[str], str]:
    """Return a request's start as titled lists of blocks, then its task's paragraphs, then the task's data."""
    start, has_start, task = request.partition(START_ENDS)
    if not has_start:
        start, task = "", request
    titled = [(title, _blocks(text)) for title, text in TITLED_DATA.findall(f"{start}</donnees>")]
    rules, mark, data = task.partition("<donnees>\n")
    return titled, rules.split("\n\n"), mark + data


def news_in(system: str, request: str, known: dict[str, str]) -> str:
    """Return the request as one message, without the sources, parts and long rules that the chat already has."""
    titled, rules, data = _split(request)
    message = [] if titled and _is_known(system, known) else [system]
    for title, blocks in titled:
        if new := [block for block in blocks if not _is_known(block, known)]:
            heading = title if new == blocks else prompt("paste/updated", title=title)
            message.append(heading + "\n" + as_data("\n\n".join(new)))
    task = [
        prompt("paste/as_above", opening=rule[:RULE_OPENING])
        if len(rule) > LONG_RULE and _is_known(rule, known)
        else rule
        for rule in rules
    ]
    text = "\n\n".join(task) + data
    return "\n\n".join([*message, prompt("material/task", task=text) if titled else text])


def learnt_from(system: str, request: str, reply: str) -> dict[str, str]:
    """Return what a chat knows once it has read a request and written its reply."""
    titled, rules, _ = _split(request)
    given = [system, *(block for _, blocks in titled for block in blocks)]
    written = [block for block in _blocks(reply) if block.startswith("## ")]
    long_rules = [rule for rule in rules if len(rule) > LONG_RULE and not rule.startswith("## ")]
    return dict(map(_fingerprint, [*given, *long_rules, *written]))


def in_pieces(text: str, longest: int) -> list[str]:
    """Cut a message between lines into pieces of about `longest` characters, each saying which it is."""
    if not longest or len(text) <= longest:
        return [text]
    rows = [line[start : start + longest] for line in text.split("\n") for start in range(0, len(line) or 1, longest)]
    pieces = [rows[0]]
    for row in rows[1:]:
        if len(pieces[-1]) + len(row) < longest:
            pieces[-1] += f"\n{row}"
        else:
            pieces.append(row)
    *first, last = pieces
    numbered = [
        prompt("paste/piece", number=number, count=len(pieces), text=piece) for number, piece in enumerate(first, 1)
    ]
    return [*numbered, prompt("paste/last_piece", count=len(pieces), text=last)]
