"""The verifier that reads: a capable model, given many sentences, the sources, and none of the conversation."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import json_repair

from AgentReact.check.evidence import Evidence, quotation
from AgentReact.check.verdicts import Fault, FaultKind, Ruling, Standing, Support, Verdict
from AgentReact.evidence.corpus import SHORTEST_QUOTATION, Statement
from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.material import whole_sources
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources.source import Role, Source
from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.jobs import Job
from AgentReact.models.window import in_batches
from AgentReact.report.citations import cite, without_citations
from RAG.language.text import clip, words

Case = tuple[Evidence, Verdict]  # a sentence, with what the exact rules say of it
CONTRADICTIONS: tuple[FaultKind, ...] = ("reversed", "name", "number", "superseded")
ABSENCES: tuple[FaultKind, ...] = ("unsupported", "week")
NO_PROOF = "(document d'un tiers, ou prévision : ne prouve aucun travail de l'étudiant) "
MOST_SENTENCES = 220  # in one call: their quotations fill a reply
MOST_WITH_EXCERPTS = 80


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
    """Number the sentences under their headings, each with its citation."""
    lines: list[str] = []
    previous_paragraph = None
    asked = {id(sentence.claim) for sentence, _ in cases}
    for number, (sentence, _) in enumerate(cases, 1):
        claim = sentence.claim
        paragraph = (claim.heading, claim.paragraph)
        if paragraph != previous_paragraph:
            lines.append("" if f"## {claim.heading}" in lines else f"## {claim.heading}")
            previous_paragraph = paragraph
        before = sentence.part[: sentence.part.index(claim)][-1:]
        if before and before[0].paragraph == claim.paragraph and id(before[0]) not in asked:
            lines.append(f"({before[0].text})")  # A pronoun may need it.
        keys = [cite(claim.keys)] if claim.keys else []
        drawn = ["(dans la figure)"] if claim.is_drawn else []
        lines.append(" ".join([f"{number}.", *drawn, claim.text, *keys]))
    return "\n".join(["Phrases :", *lines])


def _with_excerpts(cases: list[Case], whole: list[Source]) -> str:
    return f"Sources :\n{_sources_text(cases, whole)}\n\n{_sentences_text(cases)}"


def _parse_answers(reply: str) -> dict[str, dict[str, Any]]:
    """Read the judge's JSON into an answer for each sentence number. A list is the quotations that support it."""
    parsed = json_repair.loads(reply)
    answers = {}
    for key, value in parsed.items() if isinstance(parsed, dict) else ():
        if isinstance(value, list):
            value = {"verdict": "ok", "source": value}
        answers[re.sub(r"\D", "", key)] = value if isinstance(value, dict) else {"verdict": value}
    return answers


def _supports(quotations: list[str], sentence: Evidence) -> Iterator[Support]:
    """Find each quotation in the sources, first in those that the sentence cites. One that none has is dropped."""
    corpus = sentence.corpus
    sources = [*sentence.cited, *corpus.distinct, *corpus.background, *corpus.having(Role.WEB)]
    for piece in without_citations(" … ".join(quotations)).replace("...", "…").split("…"):
        if len(words(piece)) >= SHORTEST_QUOTATION:
            passages = (Support(source.key, source.passage(piece)) for source in sources)
            yield from islice((passage for passage in passages if passage.words), 1)


def _supported(answer: dict[str, Any], case: Case) -> Ruling:
    """Rule on a sentence that the judge bears out. If all that it quotes is made up, its word counts for nothing."""
    sentence, verdict = case
    given = answer.get("source") or []
    quotations = list(map(str, given)) if isinstance(given, list) else [str(given)]
    supports = tuple(dict.fromkeys(_supports(quotations, sentence)))
    if supports or not quotations:
        return Ruling("model", Standing.SUPPORTED, supports=supports)
    doubts = tuple(replace(fault, sure=False) for fault in verdict.ruling.faults)
    return Ruling("model", verdict.ruling.standing if doubts else Standing.UNREAD, doubts)


def _ruling(answer: dict[str, Any], case: Case, whole: list[Source]) -> Ruling | None:
    """Turn the judge's answer into a ruling, or into None if its verdict is unknown.

    A fault is sure only if the judge quotes a source's real words or, for `unsupported`, saw the sources whole.
    """
    sentence, verdict = case[0], str(answer.get("verdict")).lower()
    if verdict == "ok":
        return _supported(answer, case)
    if verdict == "general":
        return Ruling("model", Standing.REASONING)
    kind = next((kind for kind in (*CONTRADICTIONS, *ABSENCES) if kind == verdict), None)
    if not kind:
        return None
    quoted = sentence.corpus.quoted(str(answer.get("source") or ""))
    standing = Standing.CONTRADICTED if kind in CONTRADICTIONS else Standing.ABSENT
    saw_sources_whole = set(sentence.cited or sentence.corpus.distinct) <= set(whole)
    is_proven = saw_sources_whole if kind == "unsupported" else bool(quoted)
    if not is_proven and not saw_sources_whole and sentence.is_translated:
        return Ruling("model", Standing.UNREAD)  # Its excerpts were looked for with another language's words.
    message = f"Selon le modèle : {clip(str(answer.get('raison') or 'les sources ne la soutiennent pas.'), 300)}"
    sure = is_proven and answer.get("certain") is not False
    correction = answer["correction"] if isinstance(answer.get("correction"), str) else None
    fault = Fault(kind, message, quotation(quoted) if quoted else "", standing, sure, correction=correction)
    return Ruling("model", standing, (fault,))


class Judge:
    """Has a model rule on sentences, in as few calls as its window allows."""

    def __init__(self, model: ChatClient, most_sentences: int = MOST_SENTENCES) -> None:
        self._model, self._most_sentences = model, most_sentences
        self.reads_revisions = not model.is_by_hand  # If not, the exact rules check them, until `check --model`.
        self._asked: set[str] = set()  # A reply that cannot be read is not paid for twice in a run.

    def _fit_with_excerpts(self, cases: list[Case], whole: list[Source]) -> bool:
        return len(_with_excerpts(cases, whole)) <= self._model.window.text_room

    def _next_batch(self, waiting: list[Case], has_all_sources: bool) -> list[Case]:
        """Return the sentences for one call. Beside all the sources, the calls that are needed share them evenly."""
        if has_all_sources:
            return waiting[: math.ceil(len(waiting) / math.ceil(len(waiting) / self._most_sentences))]
        return in_batches(waiting[:MOST_WITH_EXCERPTS], lambda batch: self._fit_with_excerpts(batch, []))[0]

    def rulings(self, cases: list[Case], snapshot: Snapshot) -> Iterator[dict[str, Ruling]]:
        """Yield each call's rulings, by verdict key."""
        by_key = {verdict.key: (sentence, verdict) for sentence, verdict in cases if verdict.key not in self._asked}
        waiting = list(by_key.values())
        while waiting:
            sources = whole_sources(snapshot, self._model.window.whole_room)
            batch = self._next_batch(waiting, bool(sources))
            try:
                drafts_follow = bool(snapshot.remaining) and not snapshot.notes.stage.student_writes
                rulings = self._read(batch, sources, later_calls=int(drafts_follow))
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

    def _read(self, batch: list[Case], sources: str, later_calls: int) -> dict[str, Ruling]:
        """Ask about a batch, beside all the `sources` or, with none, beside what it cites if that fits."""
        corpus = batch[0][0].corpus
        whole = list(dict.fromkeys(source for sentence, _ in batch for source in sentence.cited + corpus.background))
        if sources:
            whole += corpus.distinct
        elif not self._fit_with_excerpts(batch, whole):
            whole = []
        request = _sentences_text(batch) if sources else _with_excerpts(batch, whole)
        job = Job(lambda reply: "1" in _parse_answers(reply), is_a_check=True, later_calls=later_calls)
        answers = _parse_answers(self._model.ask("judge", request, sources, job))
        rulings = {}
        for number, case in enumerate(batch, 1):
            if ruling := _ruling(answers.get(str(number), {}), case, whole):
                rulings[case[1].key] = ruling
        return rulings
