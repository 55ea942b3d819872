"""Mending the form of a draft, where what its writer meant is plain."""

import re

from AgentReact.evidence.corpus import Corpus
from AgentReact.report.citations import CITATION, cite, keys_of
from AgentReact.report.outline import Outline, headings
from AgentReact.report.plan.sections import Plan
from AgentReact.report.titles import title_key

WRAPPED = re.compile(r"(?s)\s*(`{3,}|~{3,}) ?(\w*)[^\S\n]*\n(.*)\n\1\s*")
PROSE_FENCES = ("markdown", "md")
CODE = re.compile(r"(?ms)(^ *```.*?^ *```|`[^`\n]+`)")
# `(S3)` alone is left: it may be a semester, or a grade of concrete.
BRACKETED = re.compile(
    r"(?<![\w!])\[\[?\^?([^\[\]\n]{1,200})\]\]?(?!\()|[【〔]([^【】〔〕\n]{1,200})[】〕]|\((@[^()\n]{1,200})\)"
)
WEEK = re.compile(r"(?i)(?:s|sem\.?|semaines?|weeks?) ?(\d{1,3})(?: ?(?:[-–à]|to) ?s?(\d{1,3}))?")
NAMES_THE_WHOLE = re.compile(r"(?:mon |le |my |internship )?(?:rapport|report)(?: de stage\b.*| complet)?")


def _unwrapped(text: str) -> str:
    """A part that is all one block of real code stays as it is."""
    if not (fence := WRAPPED.fullmatch(text)):
        return text
    is_one_block = fence[2] in PROSE_FENCES or f"\n{fence[1]}" not in fence[3]
    is_prose = fence[2] in PROSE_FENCES or (fence[2] in ("", "text", "txt") and re.search(r"\[@|\w\.$", fence[3]))
    return fence[3] if is_one_block and is_prose else text


def _respelled(match: re.Match[str], corpus: Corpus) -> str:
    inner = re.sub(r"(?i)^(?:sources?|cf\.?) ?:? ?|†.*", "", match[1] or match[2] or match[3])
    keys: list[str] = []
    for piece in re.split(r" ?[;,] ?| et ", inner):
        name = piece.strip().lstrip("@ ")
        if week := WEEK.fullmatch(f"S{name}" if keys and name.isdecimal() else name):
            keys += keys_of(f"S{week[1]}-S{week[2] or week[1]}")
        elif corpus.get(key := keys_of(name.replace("compléments", "complements"))[0]):
            keys.append(key)
        else:
            return match[0]
    is_usual = CITATION.fullmatch(match[0]) and keys_of(match[0][2:-1]) == keys
    return match[0] if is_usual else cite(keys)


def mended(draft: str, corpus: Corpus) -> str:
    """Take it out of a code fence, which the check would not read, and spell its citations the one way."""
    pieces = CODE.split(_unwrapped(draft))
    pieces[::2] = [BRACKETED.sub(lambda match: _respelled(match, corpus), piece) for piece in pieces[::2]]
    return "".join(pieces)


def parts_in(title: str, draft: str, plan: Plan) -> list[tuple[str, str]]:
    """Return the title and the text of each part, for a draft that holds several. Otherwise, return nothing."""
    outline, planned = Outline(_unwrapped(draft)), {title_key(section.title) for section in plan}
    tops = outline.top_parts
    is_the_whole = title_key(title) not in planned and NAMES_THE_WHOLE.fullmatch(title_key(title))
    others = [part for part in tops if part.level <= 2 and title_key(part.title) in planned - {title_key(title)}]
    if not tops or not (is_the_whole or len(others) >= 2):
        return []
    opening = "\n".join(line for line in outline.lines[: tops[0].start] if not headings(line)).strip()
    parts = [(part.title, outline.body(part)) for part in tops]
    if opening and is_the_whole:
        return [(parts[0][0], f"{opening}\n\n{parts[0][1]}"), *parts[1:]]
    return [(title, opening), *parts] if opening else parts
