"""The few requests that can be understood with no language model, as the tool calls that serve them."""

import re
from enum import Enum, auto
from itertools import zip_longest

from langchain_core.messages import ToolCall

from AgentReact.report.citations import CITATION, GAP, cited, without_citations
from AgentReact.report.claims import claims
from AgentReact.report.markdown import blocks
from AgentReact.report.outline import Outline, Part
from AgentReact.report.titles import title_key
from AgentReact.tools.parts import append_part_to_report, move_part, remove_part
from AgentReact.tools.reading import read_part
from AgentReact.tools.searching import search_in_files
from RAG.language.text import STOP_WORDS, fold, sentence_spans, words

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


class Wish(Enum):
    """A request that no single call serves."""

    WRITE = auto()
    REWRITE = auto()
    UNKNOWN = auto()


def named_parts(request: str, outline: Outline) -> list[Part]:
    """Return them in the order in which the request names them, by number or by title."""
    text = f" {' '.join(words(request))} "
    numbers = re.findall(r"\b(?:parties?|sections?|chapitres?|part|la) (\d+(?:\.\d+)*)", fold(request))
    found = {text.find(f" {one.number.replace('.', ' ')} "): one for one in outline.parts if one.number in numbers}
    found |= {text.find(f" {key} "): part for part in outline.parts if f" {(key := title_key(part.title))} " in text}
    return [found[position] for position in sorted(found)]


def _shorter_paragraph(line: str) -> str:
    """Keep its first sentence and the richest of the others, as written, each with its citation."""
    found, spans = claims(Outline(line)), sentence_spans(CITATION.sub(lambda match: " " * len(match[0]), line))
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
    for node in blocks(body):
        for index in range(*node.map) if node.map and node.type == "paragraph" else ():
            lines[index] = _shorter_paragraph(lines[index]) if lines[index][:1].isalpha() else lines[index]
    return "\n".join(lines)


def understand(request: str, outline: Outline) -> ToolCall | Wish:
    folded = fold(request).strip()
    parts = named_parts(request, outline)
    edit = next((name for name, pattern in EDITS.items() if re.search(pattern, folded[:60])), None)
    if edit and parts:
        name = parts[0].number or parts[0].title
        if edit == "shorten":
            return append_part_to_report.called_with(title=name, content=shortened(outline.body(parts[0])))
        if edit == "move" and len(parts) > 1:
            where = "before" if "avant" in folded else "inside" if " dans " in folded else "after"
            return move_part.called_with(title=name, where=where, target=parts[1].number or parts[1].title)
        if edit == "read":
            return read_part.called_with(title=name)
        # `Supprime la dernière phrase de la partie 2` must not remove the part.
        if edit == "remove" and len(set(words(request)) - set(words(parts[0].label)) - STOP_WORDS - POLITE) == 1:
            return remove_part.called_with(title=name)
    if QUESTION.search(folded) and not re.search(r"\b(?:redige|ecri[rs])", folded):
        return search_in_files.called_with(query=re.sub(r"(?i)^(?:re)?(?:cherche|trouve) ", "", request.strip()))
    if edit and not WRITE.search(folded.replace("reecri", "")):
        return Wish.REWRITE
    return Wish.WRITE if WRITE.search(folded) or "rapport" in folded else Wish.UNKNOWN
