"""The verifier that reads: a capable model, given a part's sentences, their sources, and none of the conversation."""

import re
from collections.abc import Iterator
from itertools import groupby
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

Case = tuple[Evidence, Verdict]
CLEARED = {"ok": Standing.SUPPORTED, "general": Standing.REASONING}
CONTRADICTIONS: tuple[FaultKind, ...] = ("reversed", "name", "number", "superseded")
ABSENCES: tuple[FaultKind, ...] = ("unsupported", "week")
SHORT_NOTES = 20_000  # characters: such notes are sent whole
NO_PROOF = "(document d'un tiers, ou prévision : ne prouve aucun travail de l'étudiant) "
MOST_SENTENCES = 80  # in one call


def _related(sentence: Evidence) -> list[Statement]:
    """Find what bears on it outside its citations: the same subject in other weeks, and later corrections."""
    near = [one for one, _ in (sentence.matches_elsewhere[:1] if sentence.cited else sentence.matches[:2])]
    near += sentence.origins
    corrections = find_corrections(sentence.corpus)
    return near + [one.later for one in corrections if any(one.earlier is origin for origin in sentence.origins)]


def _passages(cases: list[Case], whole: list[Source]) -> str:
    related = {id(one.paragraph): one for sentence, _ in cases for one in _related(sentence) if one.source not in whole}
    told = [(source, source.text) for source in whole]
    told += [(one.source, f"… {one.paragraph_text}") for one in related.values()]
    return "\n\n".join(
        f"{cite([source.key])} {'' if source.role.may_prove_work else NO_PROOF}{text}"
        for source, text in sorted(told, key=lambda one: one[0].week or 0)
    )


def _numbered(cases: list[Case]) -> str:
    lines = []
    for (heading, _), same in groupby(
        enumerate(cases, 1), lambda one: (one[1][0].claim.heading, one[1][0].claim.paragraph)
    ):
        lines.append("" if f"## {heading}" in lines else f"## {heading}")
        for number, (sentence, verdict) in same:
            hints = [f"(règle : {one.message})" for one in verdict.ruling.faults if one.kind != "unsupported"]
            keys = [cite(sentence.claim.keys)] if sentence.claim.keys else []
            drawn = ["(dans la figure)"] if sentence.claim.is_drawn else []
            lines.append(" ".join([f"{number}.", *drawn, sentence.claim.text, *keys, *hints]))
    return "\n".join(lines)


def _request(cases: list[Case], whole: list[Source]) -> str:
    return f"Sources :\n{_passages(cases, whole)}\n\nPhrases :\n{_numbered(cases)}"


def _answers(reply: str) -> dict[str, dict[str, Any]]:
    found = json_repair.loads(reply)
    items = found.items() if isinstance(found, dict) else ()
    return {re.sub(r"\D", "", key): value if isinstance(value, dict) else {"verdict": value} for key, value in items}


def _ruling(answer: dict[str, Any], sentence: Evidence, whole: list[Source]) -> Ruling | None:
    """A contradiction is sure if the words quoted against it are the source's; an absence, if nothing was left out."""
    kind = str(answer.get("verdict")).lower()
    if kind in CLEARED:
        return Ruling("model", CLEARED[kind])
    if not (known := next((one for one in (*CONTRADICTIONS, *ABSENCES) if one == kind), None)):
        return None
    quoted = sentence.corpus.quoted(str(answer.get("source") or ""))
    standing = Standing.CONTRADICTED if known in CONTRADICTIONS else Standing.ABSENT
    is_shown = bool(quoted) if known != "unsupported" else set(sentence.cited or sentence.corpus.distinct) <= set(whole)
    if not is_shown and sentence.is_translated:  # Its passages were looked for with another language's words.
        return Ruling("model", Standing.UNREAD)
    message = f"Selon le modèle : {clip(str(answer.get('raison') or 'les sources ne la soutiennent pas.'), 300)}"
    sure = is_shown and answer.get("certain") is not False
    return Ruling("model", standing, (Fault(known, message, quotation(quoted) if quoted else "", standing, sure),))


class Judge:
    def __init__(self, model: ChatClient, most_sentences: int = MOST_SENTENCES) -> None:
        self._model, self._most_sentences = model, most_sentences
        self._asked: set[str] = set()  # A reply that cannot be read is not paid for twice in a run.

    def _whole_sources(self, cases: list[Case]) -> list[Source]:
        """Give all the notes if they are short, or else all that is cited, if the window has room."""
        corpus = cases[0][0].corpus
        cited = [one for sentence, _ in cases for one in sentence.cited + corpus.background]
        is_short = sum(len(source.text) for source in corpus.distinct) <= SHORT_NOTES
        choices = (
            list(dict.fromkeys(sources)) for sources in ([*corpus.distinct, *cited] if is_short else cited, cited)
        )
        return next((one for one in choices if self._fits(cases, one)), [])

    def _fits(self, cases: list[Case], whole: list[Source]) -> bool:
        return len(cases) <= self._most_sentences and len(_request(cases, whole)) <= self._model.window.text_room

    def rulings(self, cases: list[Case]) -> Iterator[dict[str, Ruling]]:
        """Yield those of each call, by key. A part takes one call, unless the window is too small for it."""
        new = list({verdict.key: (one, verdict) for one, verdict in cases if verdict.key not in self._asked}.values())
        while new:
            batch = in_batches(new, lambda batch: self._fits(batch, []))[0]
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
            new = new[len(batch) :]
            yield rulings

    def _read(self, batch: list[Case]) -> dict[str, Ruling]:
        whole = self._whole_sources(batch)
        answers = _answers(self._model.ask("judge", _request(batch, whole)))
        return {
            verdict.key: ruling
            for number, (sentence, verdict) in enumerate(batch, 1)
            if (ruling := _ruling(answers.get(str(number), {}), sentence, whole))
        }
