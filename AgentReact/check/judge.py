"""The verifier that reads: a capable model, given a part's sentences, their sources, and none of the conversation."""

import re
from collections.abc import Iterator
from typing import Any

import json_repair

from AgentReact.check.evidence import Evidence, quotation
from AgentReact.check.verdicts import Fault, FaultKind, Ruling, Standing, Verdict
from AgentReact.evidence.corpus import Statement
from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.sources.source import Source
from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.window import in_batches
from AgentReact.report.citations import cite
from RAG.language.text import clip

Case = tuple[Evidence, Verdict]  # a sentence, with what the exact rules say of it
CLEARED = {"ok": Standing.SUPPORTED, "general": Standing.REASONING}
CONTRADICTIONS: tuple[FaultKind, ...] = ("reversed", "name", "number", "superseded")
ABSENCES: tuple[FaultKind, ...] = ("unsupported", "week")
SHORT_NOTES = 20_000  # characters: such notes are sent whole
NO_PROOF = "(document d'un tiers, ou prévision : ne prouve aucun travail de l'étudiant) "
MOST_SENTENCES = 80  # in one call


def _related(sentence: Evidence) -> list[Statement]:
    """Find the statements that bear on a sentence: its subject in other weeks, its origins and their corrections."""
    matches = sentence.matches_elsewhere[:1] if sentence.cited else sentence.matches[:2]
    related = [statement for statement, _ in matches] + sentence.origins
    for correction in find_corrections(sentence.corpus):
        if any(correction.earlier is origin for origin in sentence.origins):
            related.append(correction.later)
    return related


def _sources_text(cases: list[Case], whole: list[Source]) -> str:
    """Lay out the `whole` sources and the related paragraphs of the other sources, in the order of the weeks."""
    related = [statement for sentence, _ in cases for statement in _related(sentence)]
    by_paragraph = {id(statement.paragraph): statement for statement in related if statement.source not in whole}
    excerpts = [(source, source.text) for source in whole]
    excerpts += [(statement.source, f"… {statement.paragraph_text}") for statement in by_paragraph.values()]
    return "\n\n".join(
        f"{cite([source.key])} {'' if source.role.may_prove_work else NO_PROOF}{text}"
        for source, text in sorted(excerpts, key=lambda excerpt: excerpt[0].week or 0)
    )


def _sentences_text(cases: list[Case]) -> str:
    """Number the sentences under their headings, with their citations and the rules' faults as hints."""
    lines: list[str] = []
    previous_paragraph = None
    for number, (sentence, verdict) in enumerate(cases, 1):
        claim = sentence.claim
        paragraph = (claim.heading, claim.paragraph)
        if paragraph != previous_paragraph:
            lines.append("" if f"## {claim.heading}" in lines else f"## {claim.heading}")
            previous_paragraph = paragraph
        hints = [f"(règle : {fault.message})" for fault in verdict.ruling.faults if fault.kind != "unsupported"]
        keys = [cite(claim.keys)] if claim.keys else []
        drawn = ["(dans la figure)"] if claim.is_drawn else []
        lines.append(" ".join([f"{number}.", *drawn, claim.text, *keys, *hints]))
    return "\n".join(lines)


def _request(cases: list[Case], whole: list[Source]) -> str:
    return f"Sources :\n{_sources_text(cases, whole)}\n\nPhrases :\n{_sentences_text(cases)}"


def _parse_answers(reply: str) -> dict[str, dict[str, Any]]:
    """Read the judge's JSON into an answer for each sentence number. A bare value is taken as the verdict."""
    parsed = json_repair.loads(reply)
    items = parsed.items() if isinstance(parsed, dict) else ()
    return {re.sub(r"\D", "", key): value if isinstance(value, dict) else {"verdict": value} for key, value in items}


def _ruling(answer: dict[str, Any], sentence: Evidence, whole: list[Source]) -> Ruling | None:
    """Turn the judge's answer into a ruling, or into None if its verdict is unknown.

    A fault is sure only if the judge quotes a source's real words or, for `unsupported`, saw the sources whole.
    """
    verdict = str(answer.get("verdict")).lower()
    if verdict in CLEARED:
        return Ruling("model", CLEARED[verdict])
    kind = next((kind for kind in (*CONTRADICTIONS, *ABSENCES) if kind == verdict), None)
    if not kind:
        return None
    quoted = sentence.corpus.quoted(str(answer.get("source") or ""))
    standing = Standing.CONTRADICTED if kind in CONTRADICTIONS else Standing.ABSENT
    saw_sources_whole = set(sentence.cited or sentence.corpus.distinct) <= set(whole)
    is_proven = saw_sources_whole if kind == "unsupported" else bool(quoted)
    if not is_proven and sentence.is_translated:  # Its passages were looked for with another language's words.
        return Ruling("model", Standing.UNREAD)
    message = f"Selon le modèle : {clip(str(answer.get('raison') or 'les sources ne la soutiennent pas.'), 300)}"
    sure = is_proven and answer.get("certain") is not False
    return Ruling("model", standing, (Fault(kind, message, quotation(quoted) if quoted else "", standing, sure),))


class Judge:
    """Has a model rule on sentences, in as few calls as its window allows."""

    def __init__(self, model: ChatClient, most_sentences: int = MOST_SENTENCES) -> None:
        self._model, self._most_sentences = model, most_sentences
        self._asked: set[str] = set()  # A reply that cannot be read is not paid for twice in a run.

    def _whole_sources(self, cases: list[Case]) -> list[Source]:
        """Choose the sources to send whole: all the notes if they are short, or else the cited ones, if they fit."""
        corpus = cases[0][0].corpus
        cited = [source for sentence, _ in cases for source in sentence.cited + corpus.background]
        is_short = sum(len(source.text) for source in corpus.distinct) <= SHORT_NOTES
        choices = [[*corpus.distinct, *cited], cited] if is_short else [cited]
        for choice in choices:
            sources = list(dict.fromkeys(choice))
            if self._fits(cases, sources):
                return sources
        return []

    def _fits(self, cases: list[Case], whole: list[Source]) -> bool:
        return len(cases) <= self._most_sentences and len(_request(cases, whole)) <= self._model.window.text_room

    def rulings(self, cases: list[Case]) -> Iterator[dict[str, Ruling]]:
        """Yield each call's rulings, by verdict key. A part takes one call, unless the window is too small for it."""
        by_key = {verdict.key: (sentence, verdict) for sentence, verdict in cases if verdict.key not in self._asked}
        waiting = list(by_key.values())
        while waiting:
            batch = in_batches(waiting, lambda batch: self._fits(batch, []))[0]
            try:
                rulings = self._read(batch)
            except ContextOverflow as overflow:
                if overflow.has_shrunk:
                    continue
                rulings = {}
            except UnusableReply:
                rulings = {}
            if unread := len(batch) - len(rulings):
                self._model.progress.notice(
                    f"Phrases que le modèle n'a pas relues : {unread}. Les règles les vérifient."
                )
            self._asked.update(verdict.key for _, verdict in batch)
            waiting = waiting[len(batch) :]
            yield rulings

    def _read(self, batch: list[Case]) -> dict[str, Ruling]:
        whole = self._whole_sources(batch)
        answers = _parse_answers(self._model.ask("judge", _request(batch, whole)))
        rulings = {}
        for number, (sentence, verdict) in enumerate(batch, 1):
            if ruling := _ruling(answers.get(str(number), {}), sentence, whole):
                rulings[verdict.key] = ruling
        return rulings
