"""The report's sentences with their verdicts, and the very words of the sources that each one rests on."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from AgentReact.check.evidence import TOUCHES, Evidence
from AgentReact.check.verdicts import Checked, Judged, Ruling, Standing
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources.complements import add_complement
from AgentReact.evidence.sources.source import Source
from AgentReact.session.leftovers import quick_check
from AgentReact.session.session import Session
from RAG.workspace.errors import BadInput


@dataclass(frozen=True)
class SourceExcerpt:
    """A source's text, parted at the words that a sentence rests on."""

    name: str
    before: str
    words: str
    after: str


@lru_cache(maxsize=1)
def _checked(session: Session, snapshot: Snapshot, rulings_saved_at: int) -> Checked:
    """All its arguments are the cache's key."""
    return quick_check(session)


def checked_report(session: Session) -> Checked:
    rulings = session.workspace.verdicts
    return _checked(session, session.snapshot(), rulings.stat().st_mtime_ns if rulings.exists() else 0)


def sentences_by_line(session: Session) -> dict[int, list[Judged]]:
    by_line = defaultdict(list)
    for sentence in checked_report(session).sentences:
        by_line[sentence.claim.line].append(sentence)
    return by_line


def find_sentence(session: Session, key: str) -> Judged:
    if sentence := next((one for one in checked_report(session).sentences if one.verdict.key == key), None):
        return sentence
    raise BadInput("Cette phrase a changé entre-temps : cliquez de nouveau sur elle.")


def _excerpt(source: Source, words: str) -> SourceExcerpt:
    passage = source.passage(words)
    pieces = source.text.partition(passage) if passage else ("", "", source.text)
    return SourceExcerpt(source.name, *pieces)


def excerpts_for(session: Session, sentence: Judged) -> list[SourceExcerpt]:
    """Open the sources at the words that the judge quoted, or else at the closest ones."""
    corpus = session.snapshot().corpus
    if supports := sentence.verdict.ruling.supports:
        return [_excerpt(source, one.words) for one in supports if (source := corpus.get(one.key))]
    evidence = Evidence(sentence.claim, corpus, [sentence.claim])
    if evidence.origins and evidence.overlap >= TOUCHES:
        return [_excerpt(origin.source, origin.text) for origin in evidence.origins]
    return [_excerpt(source, "") for source in corpus.cited(sentence.claim.keys)]


def vouch_for(session: Session, key: str) -> None:
    """Settle a sentence as true. If the notes lack it, it is kept among the student's answers."""
    sentence = find_sentence(session, key)
    if sentence.verdict.has_no_source:
        raise BadInput("Cette phrase cite une source qui n'existe pas : corrigez-la.")
    session.checker().memory.settle({key: Ruling("student", Standing.SUPPORTED)})
    if sentence.verdict.ruling.standing is Standing.ABSENT:
        add_complement(session.workspace, sentence.claim.text)
