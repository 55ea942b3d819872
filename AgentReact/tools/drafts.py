"""Mending the form of a draft, where what its writer meant is plain."""

import re

from AgentReact.evidence.corpus import Corpus
from AgentReact.report.citations import CITATION, cite, keys_of
from AgentReact.report.outline import Outline, headings
from AgentReact.report.plan.sections import Plan
from AgentReact.report.spellings import with_usual_citations
from AgentReact.report.titles import title_key

# A whole text inside one code fence. The groups are the fence, its language and the body.
WRAPPED = re.compile(r"(?s)\s*(`{3,}|~{3,}) ?(\w*)[^\S\n]*\n(.*)\n\1\s*")
PROSE_FENCES = ("markdown", "md")
CODE = re.compile(r"(?ms)(^ *```.*?^ *```|`[^`\n]+`)")  # a code block, or inline code
# What may be a citation: `[S3]`, `[[S3]]`, `[^S3]`, `【S3】`, `(@S3)`.
# `(S3)` alone is left: it may be a semester, or a grade of concrete.
BRACKETED = re.compile(
    r"(?<![\w!])\[\[?\^?([^\[\]\n]{1,200})\]\]?(?!\()|[【〔]([^【】〔〕\n]{1,200})[】〕]|\((@[^()\n]{1,200})\)"
)
# A week or a range of weeks: `S3`, `sem. 3`, `semaines 3 à 5`.
WEEK = re.compile(r"(?i)(?:s|sem\.?|semaines?|weeks?) ?(\d{1,3})(?: ?(?:[-–à]|to) ?s?(\d{1,3}))?")
# A title for the whole report: `mon rapport de stage`.
NAMES_THE_WHOLE = re.compile(r"(?:mon |le |my |internship )?(?:rapport|report)(?: de stage\b.*| complet)?")


def _unwrapped(text: str) -> str:
    """Remove a code fence that wraps a whole text of prose. A block of real code stays as it is."""
    if not (match := WRAPPED.fullmatch(text)):
        return text
    fence, language, body = match.groups()
    if language in PROSE_FENCES:
        return body
    is_one_block = f"\n{fence}" not in body
    is_prose = language in ("", "text", "txt") and re.search(r"\[@|\w\.$", body)
    return body if is_one_block and is_prose else text


def _respelled(match: re.Match[str], corpus: Corpus) -> str:
    """Rewrite a bracketed text as a citation, such as `[@S3]`, if all that it names are weeks or sources."""
    inner = re.sub(r"(?i)^(?:sources?|cf\.?) ?:? ?|†.*", "", match[1] or match[2] or match[3])
    keys: list[str] = []
    for piece in re.split(r" ?[;,] ?| et ", inner):
        name = piece.strip().lstrip("@ ")
        if week := WEEK.fullmatch(f"S{name}" if keys and name.isdecimal() else name):
            keys += keys_of(f"S{week[1]}-S{week[2] or week[1]}")
            continue
        key = keys_of(name.replace("compléments", "complements"))[0]
        if not corpus.get(key):
            return match[0]
        keys.append(key)
    is_usual = CITATION.fullmatch(match[0]) and keys_of(match[0][2:-1]) == keys
    return match[0] if is_usual else cite(keys)


def mended(draft: str, corpus: Corpus) -> str:
    """Take a draft out of its code fence, which the check would not read, and respell its citations."""
    pieces = CODE.split(_unwrapped(draft))  # prose and code alternate
    pieces[::2] = [BRACKETED.sub(lambda match: _respelled(match, corpus), piece) for piece in pieces[::2]]
    return with_usual_citations("".join(pieces))


def parts_in(title: str, draft: str, plan: Plan) -> list[tuple[str, str]]:
    """Return the title and the text of each part, for a draft that holds several. Otherwise, return nothing."""
    outline = Outline(_unwrapped(draft))
    tops = outline.top_parts
    planned = {title_key(section.title) for section in plan}
    is_the_whole = title_key(title) not in planned and NAMES_THE_WHOLE.fullmatch(title_key(title))
    others = [part for part in tops if part.level <= 2 and title_key(part.title) in planned - {title_key(title)}]
    if not tops or not (is_the_whole or len(others) >= 2):
        return []
    opening = "\n".join(line for line in outline.lines[: tops[0].start] if not headings(line)).strip()
    parts = [(part.title, outline.body(part)) for part in tops]
    if opening and is_the_whole:
        first_title, first_body = parts[0]
        return [(first_title, f"{opening}\n\n{first_body}"), *parts[1:]]
    return [(title, opening), *parts] if opening else parts
