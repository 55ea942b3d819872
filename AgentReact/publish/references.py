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
    def __init__(self, corpus: Corpus, language: str, numbered: bool, review: bool) -> None:
        self._corpus, self._words, self._language = corpus, WORDS[language], language
        self._numbered, self._review = numbered, review
        self._listed: dict[str, Reference] = {}  # by address or title, in the order of first citation
        self.warnings: list[str] = []

    def _number(self, reference: Reference) -> int:
        name = reference.url or reference.title or repr(reference)
        self._listed.setdefault(name, reference)
        return list(self._listed).index(name) + 1

    def _described(self, key: str) -> str:
        source = self._corpus.get(key)
        return source.described.get(self._language, key) if source else key

    def runs(self, citation: str) -> Runs:
        """The student's own notes are cited only in the review copy."""
        keys = keys_of(citation)
        numbers = sorted({self._number(source.reference) for source in self._corpus.cited(keys) if source.reference})
        runs = [Run(f"{NO_BREAK}[{', '.join(map(str, numbers))}]")] if numbers and self._numbered else []
        footnote = Run("", note=(Run(printable(" ; ".join(map(self._described, keys))) + "."),))
        return [*runs, footnote] if self._review else runs

    def removed(self, code: str) -> str:
        """Take citations out of code, where brackets that name no source are the code's own."""
        return re.sub(f" ?{CITATION.pattern}", lambda one: "" if self._corpus.cited(keys_of(one[1])) else one[0], code)

    def _field(self, value: str, name: str, italic: bool = False) -> Run:
        if value:
            return Run(typeset(value.removesuffix("."), self._language), italic=italic)
        return Run(gap(self._words["reference"][name], self._language), gap=True)

    def _entry(self, work: Reference) -> Runs:
        words, stop = self._words["reference"], Run(". ")
        runs = [self._field(work.authors, "authors"), stop] if work.authors or not work.is_a_page else []
        runs += [self._field(work.title, "title", italic=True), *([Run(words["online"])] if work.url else []), stop]
        facts = [self._field(work.container, "publisher")] if work.container or not work.url else []
        facts += [self._field(work.year, "year")] if work.year or not work.is_a_page else []
        facts += [Run(printable(work.details))] if work.details else []
        runs += [run for fact in facts for run in (fact, stop if fact is facts[-1] else Run(", "))]
        if work.url and work.is_a_page:
            day = long_date(work.read_on, self._language)
            opening = words["read_that_week"] if work.is_dated_by_its_week and day else words["read"][0]
            runs += [Run(opening), self._field(day, "day"), Run(words["read"][1])]
        address = printable(work.url)
        link = Run(address, link=address if address.startswith(("http://", "https://")) else "")
        return runs + ([Run(words["address"]), link] if address else [])

    def bibliography(self) -> list[Prose]:
        """What the student read follows what the text cites. A web result counts only if it is cited."""
        read = [source.reference for role in (Role.READING, Role.REFERENCE) for source in self._corpus.having(role)]
        uncited = [one for one in read if one and one not in self._listed.values()]
        for reference in sorted(uncited, key=lambda one: (one.is_a_page, not one.title))[:MOST_UNCITED]:
            self._number(reference)
        entries = [[Run(f"[{at}] "), *self._entry(work)] for at, work in enumerate(self._listed.values(), 1)]
        if unfinished := [
            f"n° {at}, {clip(name, 50)}"
            for at, name in enumerate(self._listed, 1)
            if any(run.gap for run in entries[at - 1])
        ]:
            self.warnings.append(
                f"Bibliographie à compléter ({' ; '.join(unfinished)}) : remplissez ce qui est surligné dans le DOCX, "
                "décrivez ces lectures dans un fichier BibTeX (.bib) de documents_projet, ou retirez-les avec /ecarter."
            )
        return [Prose(runs, ragged=True) for runs in entries]
