"""What a citation becomes on the page: nothing, a numbered reference, or in the review copy a footnote."""

import re
from typing import Any

from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.sources.source import Reference
from AgentReact.publish.document import Prose, Run, Runs
from AgentReact.publish.typography import NO_BREAK, printable
from AgentReact.report.citations import CITATION, keys_of
from AgentReact.report.dates import long_date


class References:
    def __init__(self, corpus: Corpus, words: dict[str, Any], language: str, numbered: bool, review: bool) -> None:
        self._corpus, self._words, self._language = corpus, words, language
        self._numbered, self._review = numbered, review
        self._cited: dict[str, Reference] = {}  # by address, in the order of first citation

    def _number(self, reference: Reference) -> int:
        self._cited.setdefault(reference.url, reference)
        return list(self._cited).index(reference.url) + 1

    def _described(self, key: str) -> str:
        source = self._corpus.get(key)
        return source.described.get(self._language, key) if source else key

    def runs(self, citation: str) -> Runs:
        keys = keys_of(citation)
        numbers = sorted({self._number(source.reference) for source in self._corpus.cited(keys) if source.reference})
        runs = [Run(f"{NO_BREAK}[{', '.join(map(str, numbers))}]")] if numbers and self._numbered else []
        footnote = Run(printable(" ; ".join(map(self._described, keys))) + ".", footnote=True)
        return [*runs, footnote] if self._review else runs

    def removed(self, code: str) -> str:
        """Take citations out of code, where brackets that name no source are the code's own."""
        return re.sub(f" ?{CITATION.pattern}", lambda one: "" if self._corpus.cited(keys_of(one[1])) else one[0], code)

    def bibliography(self) -> list[Prose]:
        entries = []
        for number, page in enumerate(self._cited.values(), 1):
            day = self._words["read_on"].format(day=long_date(page.read_on, self._language))
            address = printable(page.url)
            link = Run(address, link=address if address.startswith(("http://", "https://")) else "")
            runs = [Run(f"[{number}] "), Run(printable(page.title), italic=True), Run(", "), link, Run(f", {day}.")]
            entries.append(Prose(runs, ragged=True))
        return entries
