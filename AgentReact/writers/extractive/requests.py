"""The few requests that can be understood with no language model, as the tool calls that serve them."""

import re
from itertools import zip_longest
from typing import Any

from AgentReact.report.citations import CITATION, GAP, cited, claims, outside_code, without_citations
from AgentReact.report.kinds import title_key
from AgentReact.report.outline import Outline, Part
from RAG.language.text import STOP_WORDS, fold, sentence_spans, words

Step = tuple[str, dict[str, Any]]
WRITE = re.compile(r"\b(?:redig|ecri|continu|repren|poursui|commenc|gener|termin|finis|vas-y|go\b|suite|plan\b|write)")
QUESTION = re.compile(r"^(?:cherche|trouve|recherche|quand|quel|qui|comment|combien|pourquoi|ou |qu'|que )|\?\s*$")
EDITS = {
    "shorten": r"raccourci|abrege|redui|condense|plus court|shorten",
    "remove": r"supprime|retire|enleve|efface|remove|delete",
    "move": r"deplace|move",
    "read": r"\b(?:lis|montre|affiche|read|show)\b",
    "rewrite": r"developpe|allonge|reecri|reformule|corrige|ameliore|tradui|modifie|change",
}
POLITE = {"partie", "section", "chapitre", "part", "rapport", "stp", "svp", "plait", "merci", "please", "entiere"}
KEPT_SHARE = 0.6


def named_parts(request: str, outline: Outline) -> list[Part]:
    """In the order in which the request names them, by number or by title."""
    text = f" {' '.join(words(request))} "
    numbers = re.findall(r"\b(?:parties?|sections?|chapitres?|part|la) (\d+(?:\.\d+)*)", fold(request))
    found = {
        text.find(f" {number.replace('.', ' ')} "): part
        for number in numbers
        for part in outline.parts
        if part.number == number
    }
    found |= {text.find(f" {key} "): part for part in outline.parts if f" {(key := title_key(part.title))} " in text}
    return [found[position] for position in sorted(found)]


def _shorter_paragraph(line: str) -> str:
    """Its first sentence and the richest of the others, as written, each with the citation that covered it."""
    found, spans = claims(line), sentence_spans(CITATION.sub(lambda match: " " * len(match[0]), line))
    if len(found) != len(spans) or len(found) < 2 or GAP.search(line):
        return line
    richest = sorted(range(1, len(found)), key=lambda at: -len(re.findall(r"\d+|(?<=\w )[A-Z]", found[at].text)))
    kept = sorted([0, *richest[: round(KEPT_SHARE * len(found)) - 1]])
    sentences = []
    for at, following in zip_longest(kept, kept[1:]):
        text, keys = without_citations(line[slice(*spans[at])]).strip(), found[at].keys
        is_last = following is None or found[following].keys != keys
        sentences.append(cited(text, keys) if keys and is_last else text)
    return " ".join(sentences)


def shortened(body: str) -> str:
    """Only prose is cut: headings, lists, tables and code stay as they are."""
    lines = body.split("\n")
    for index, line in outside_code(list(lines)):
        if line[:1].isalpha():
            lines[index] = _shorter_paragraph(line)
    return "\n".join(lines)


def understand(request: str, outline: Outline) -> Step | str:
    """A tool call; or `write`, `cannot` or `help`."""
    folded = fold(request).strip()
    parts = named_parts(request, outline)
    edit = next((name for name, pattern in EDITS.items() if re.search(pattern, folded[:60])), None)
    if edit and parts:
        name = parts[0].number or parts[0].title
        if edit == "shorten":
            return "append_part_to_report", {"title": name, "content": shortened(outline.body(parts[0]))}
        if edit == "move" and len(parts) > 1:
            where = "before" if "avant" in folded else "inside" if " dans " in folded else "after"
            return "move_part", {"title": name, "where": where, "target": parts[1].number or parts[1].title}
        # `Supprime la dernière phrase de la partie 2` must not remove the part.
        others = set(words(request)) - set(words(parts[0].label)) - STOP_WORDS - POLITE
        if edit == "read" or (edit == "remove" and len(others) == 1):
            return f"{edit}_part", {"title": name}
    if QUESTION.search(folded) and not re.search(r"\b(?:redige|ecri[rs])", folded):
        return "search_in_files", {"query": re.sub(r"(?i)^(?:re)?(?:cherche|trouve) ", "", request.strip())}
    if edit and not WRITE.search(folded.replace("reecri", "")):
        return "cannot"
    return "write" if WRITE.search(folded) or "rapport" in folded else "help"
