"""Searching the notes, in other words too if the first ones find nothing."""

import re
from collections.abc import Sequence

from AgentReact.prompts.templates import as_data, prompt
from AgentReact.report.citations import cite, keys_for
from AgentReact.tools.base import Effect, Injected, tool
from RAG.index.indexing import Index
from RAG.index.search import Hit, search
from RAG.language.text import STOP_WORDS, clip, fold, number_ranges, stems
from RAG.workspace.errors import BadInput

REPHRASINGS = 2
HITS = 4


def _keywords(tried: list[str], index: Index) -> str:
    """Rephrase the query with no model: keep its meaningful words, then only the words that the notes have."""
    meaningful = [word for word in re.findall(r"[\w.+#-]+", tried[0]) if fold(word) not in STOP_WORDS]
    known = [word for word in meaningful if any(map(index.catalogue.holders, stems(word)))]
    return next((query for query in map(" ".join, (meaningful, known)) if query not in tried), "")


def _are_weak(hits: list[Hit]) -> bool:
    return all(hit.weak for hit in hits)


@tool(Effect.READ)
def search_in_files(call: Injected, query: str, weeks: Sequence[int] = ()) -> str:
    notes, tried = call.snapshot.notes, [query]
    if not query.strip():
        raise BadInput("la requête est vide.")
    if not (hits := search(call.index, notes.passages, query, HITS, weeks)):
        raise BadInput(f"aucune note pour ces semaines. Il y en a pour : {number_ranges(notes.journal.weeks)}.")
    while _are_weak(hits) and len(tried) <= REPHRASINGS:
        rephrased = call.rephrase(tried) if call.rephrase else _keywords(tried, call.index)
        if not rephrased or rephrased in tried:
            break
        tried.append(rephrased)
        new_hits = search(call.index, notes.passages, rephrased, HITS, weeks)
        if not _are_weak(new_hits):
            hits = new_hits
    lines = ["Les notes ne semblent pas couvrir ce sujet."] if _are_weak(hits) else []
    briefing = call.briefing()
    for hit in hits:
        is_given = all(line in briefing for line in hit.passage.text.split("\n"))
        text = f"{clip(hit.passage.text, 60)} {prompt('replies/already_given')}" if is_given else hit.passage.text
        where = f"{hit.passage.source} (faible)" if hit.weak else hit.passage.source
        lines.append(f"{cite(keys_for(hit.passage))} {where} : {text}")
    if len(tried) > 1:
        lines.append(f"Reformulations essayées : {' ; '.join(tried[1:])}")
    shown = as_data("\n".join(lines)[: call.room])
    return f"{shown}\n{prompt('replies/nothing_found')}" if _are_weak(hits) else shown
