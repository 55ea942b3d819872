"""The few requests that can be understood with no language model, as the tool calls that serve them."""

import re
from typing import Any

from AgentReact.report.citations import HEADING, cite, claims
from AgentReact.report.kinds import title_key
from AgentReact.report.outline import Outline, Part
from RAG.text import fold, words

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


def shortened(body: str) -> str:
    """Of each paragraph, the first sentences and the citation; of one-sentence paragraphs, the richest."""
    blocks = []
    for block in body.split("\n\n"):
        found = claims(block)
        is_prose = (
            not HEADING.match(block) and not block.lstrip().startswith(("-", "|", "`", "!", "[")) and "[À" not in block
        )
        if is_prose and len(found) > 1:
            richest = sorted(found[1:], key=lambda claim: -len(re.findall(r"\d+|(?<=\w )[A-Z]", claim.text)))
            wanted = [found[0], *richest[: max(0, round(KEPT_SHARE * len(found)) - 1)]]
            kept = [claim for claim in found if claim in wanted]
            ends = [index + 1 == len(kept) or kept[index + 1].keys != claim.keys for index, claim in enumerate(kept)]
            block = " ".join(
                f"{claim.text[:-1].rstrip()} {cite(claim.keys)}{' :' if claim.text.endswith(':') else claim.text[-1]}"
                if is_last and claim.keys and claim.text[-1] in ".:!?"
                else f"{claim.text} {cite(claim.keys)}"
                if is_last and claim.keys
                else claim.text
                for claim, is_last in zip(kept, ends, strict=True)
            )
        blocks.append(block)
    return "\n\n".join(blocks)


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
        if edit in ("remove", "read"):
            return f"{edit}_part", {"title": name}
    if edit and not WRITE.search(folded.replace("reecri", "")):
        return "cannot"
    if QUESTION.search(folded) and not re.search(r"\b(?:redige|ecri[rs])", folded):
        return "search_in_files", {"query": re.sub(r"(?i)^(?:re)?(?:cherche|trouve) ", "", request.strip())}
    return "write" if WRITE.search(folded) or "rapport" in folded else "help"
