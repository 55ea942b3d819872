"""Searching the notes, in a model's other words too if the first ones find nothing."""

from collections.abc import Sequence

from AgentReact.prompts.templates import as_data, prompt
from AgentReact.report.citations import cite, keys_for
from AgentReact.tools.base import Effect, Injected, tool
from RAG.index.search import Hit, search
from RAG.language.text import clip, number_ranges
from RAG.workspace.errors import BadInput

REPHRASINGS = 2
HITS = 4


def _are_weak(hits: list[Hit]) -> bool:
    return all(hit.weak for hit in hits)


@tool(Effect.READ)
def search_in_files(call: Injected, query: str, weeks: Sequence[int] = ()) -> str:
    notes, tried = call.snapshot.notes, [query]
    if not query.strip():
        raise BadInput("la requête est vide.")
    if not (hits := search(call.index, notes.passages, query, HITS, weeks)):
        raise BadInput(f"aucune note pour ces semaines. Il y en a pour : {number_ranges(notes.journal.weeks)}.")
    while call.rephrase and _are_weak(hits) and len(tried) <= REPHRASINGS:
        rephrased = call.rephrase(tried)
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
