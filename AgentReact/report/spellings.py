"""Other ways of typing a citation, which can mean nothing else: `(@S1)`, `[semaine 2]`, `@S3`."""

import re

from AgentReact.report.citations import CITATION, cite, keys_of

CODE = r"(?ms:^ *```.*?^ *```)|`[^`\n]+`"  # a code block, or inline code
WEEKS = r"@S\d{1,3}(?:(?: ?[;,] ?| et )@?S\d{1,3}| ?[-–] ?@?S?\d{1,3})*"
SPELLED = re.compile(
    rf"{CODE}|{CITATION.pattern}"  # These are passed over.
    rf"|(?i:[({{](?:(?:voir|cf\.?|sources? ?:?) )?(?P<enclosed>{WEEKS})[)}}]"
    rf"|(?<![\w/.@-])(?P<bare>{WEEKS})(?![\w@-]|\.\w)"
    r"|(?<![\w!\]])\[semaines? (?:n[°o] ?)?(?P<numbers>\d{1,3}(?:(?:, | et | à |-)\d{1,3})*)\](?![(\[:]))"
)


def _as_a_citation(match: re.Match[str]) -> str:
    if not (typed := match["enclosed"] or match["bare"] or match["numbers"]):
        return match[0]
    spans = re.findall(r"(\d+)(?:(?: ?[-–] ?| à )@?[Ss]?(\d+))?", typed)
    return cite(key for first, last in spans for key in keys_of(f"S{first}-S{last or first}"))


def with_usual_citations(text: str) -> str:
    """Respell each such citation as `[@S1]`. Code is left alone, and every line keeps its number."""
    return SPELLED.sub(_as_a_citation, text)
