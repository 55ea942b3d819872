"""What a citation becomes on the page, and the bibliography, in the numeric style of ISO 690."""

import re

from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.sources.source import Role
from AgentReact.publish.document import Prose, Run, Runs
from AgentReact.publish.typography import NO_BREAK, WORDS, printable, typeset
from AgentReact.report.citations import CITATION, gap, keys_of
from AgentReact.report.dates import long_date
from RAG.language.text import clip
from RAG.sources.bibliography import Reference

MOST_UNCITED = 30


class References:
    """Numbers the works in the order in which the text cites them, and writes the bibliography."""

    def __init__(self, corpus: Corpus, language: str, numbered: bool, review: bool) -> None:
        self._corpus = corpus
        self._language, self._words = language, WORDS[language]
        self._numbered, self._review = numbered, review
        self._listed: dict[str, Reference] = {}  # by address or title, in the order of first citation
        self.warnings: list[str] = []

    def _number(self, reference: Reference) -> int:
        """Return a work's number in the bibliography, and list the work if it is new."""
        name = reference.url or reference.title or repr(reference)
        self._listed.setdefault(name, reference)
        return list(self._listed).index(name) + 1

    def _describe_source(self, key: str) -> str:
        source = self._corpus.get(key)
        return source.described.get(self._language, key) if source else key

    def runs(self, citation: str) -> Runs:
        """Turn a citation into `[1, 2]`. The review copy adds a footnote with every source, notes included."""
        keys = keys_of(citation)
        numbers = sorted({self._number(source.reference) for source in self._corpus.cited(keys) if source.reference})
        runs = [Run(f"{NO_BREAK}[{', '.join(map(str, numbers))}]")] if numbers and self._numbered else []
        footnote = Run("", note=(Run(printable(" ; ".join(map(self._describe_source, keys))) + "."),))
        return [*runs, footnote] if self._review else runs

    def removed(self, code: str) -> str:
        """Take citations out of code, where brackets that name no source are the code's own."""
        return re.sub(
            f" ?{CITATION.pattern}", lambda match: "" if self._corpus.cited(keys_of(match[1])) else match[0], code
        )

    def _field(self, value: str, name: str, italic: bool = False) -> Run:
        """Return one field of an entry, or a gap to fill if it is empty."""
        if value:
            return Run(typeset(value.removesuffix("."), self._language), italic=italic)
        return Run(gap(self._words["reference"][name], self._language), gap=True)

    def _entry(self, work: Reference) -> Runs:
        """Write a work's entry. A web page may lack its authors and year; elsewhere they become gaps."""
        words, stop = self._words["reference"], Run(". ")
        runs = [self._field(work.authors, "authors"), stop] if work.authors or not work.is_a_page else []
        runs.append(self._field(work.title, "title", italic=True))
        if work.url:
            runs.append(Run(words["online"]))
        runs.append(stop)
        facts = [self._field(work.container, "publisher")] if work.container or not work.url else []
        if work.year or not work.is_a_page:
            facts.append(self._field(work.year, "year"))
        if work.details:
            facts.append(Run(printable(work.details)))
        for fact in facts:
            runs += [fact, stop if fact is facts[-1] else Run(", ")]
        if work.url and work.is_a_page:
            day = long_date(work.read_on, self._language)
            opening = words["read_that_week"] if work.is_dated_by_its_week and day else words["read"][0]
            runs += [Run(opening), self._field(day, "day"), Run(words["read"][1])]
        if address := printable(work.url):
            link = address if address.startswith(("http://", "https://")) else ""
            runs += [Run(words["address"]), Run(address, link=link)]
        return runs

    def bibliography(self) -> list[Prose]:
        """List the works that the text cites, then the student's other readings. A web result counts only if cited."""
        read = [source.reference for role in (Role.READING, Role.REFERENCE) for source in self._corpus.having(role)]
        uncited = [work for work in read if work and work not in self._listed.values()]
        for work in sorted(uncited, key=lambda work: (work.is_a_page, not work.title))[:MOST_UNCITED]:
            self._number(work)
        entries, unfinished = [], []
        for number, (name, work) in enumerate(self._listed.items(), 1):
            runs = [Run(f"[{number}] "), *self._entry(work)]
            entries.append(Prose(runs, ragged=True))
            if any(run.gap for run in runs):
                unfinished.append(f"n° {number}, {clip(name, 50)}")
        if unfinished:
            self.warnings.append(
                f"Bibliographie à compléter ({' ; '.join(unfinished)}) : remplissez ce qui est surligné dans le DOCX, "
                "décrivez ces lectures dans un fichier BibTeX (.bib) de documents_projet, ou retirez-les avec /ecarter."
            )
        return entries
