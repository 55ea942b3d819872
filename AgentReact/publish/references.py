"""What a citation becomes on the page: nothing, a numbered reference, or in the review copy a footnote."""

from typing import Any

from AgentReact.evidence.sources.web import WebSource
from AgentReact.publish.document import Prose, Run, Runs
from AgentReact.publish.typography import NO_BREAK, printable
from AgentReact.report.citations import keys_of, week_of
from AgentReact.report.dates import long_date


class References:
    def __init__(
        self, pages: list[WebSource], words: dict[str, Any], language: str, numbered: bool, review: bool
    ) -> None:
        self._pages = {page.key: page for page in pages}
        self._words, self._language, self._numbered, self._review = words, language, numbered, review
        self._cited: dict[str, WebSource] = {}  # by address, in the order of first citation

    def _number(self, page: WebSource) -> int:
        self._cited.setdefault(page.url, page)
        return list(self._cited).index(page.url) + 1

    def _described(self, key: str) -> str:
        if page := self._pages.get(key):
            return f"{page.title}, {page.url}"
        if (week := week_of(key)) is not None:
            return self._words["week"].format(number=week)
        return self._words["complements"] if key == "complements" else self._words["file"].format(name=key)

    def runs(self, citation: str) -> Runs:
        keys = keys_of(citation)
        numbers = sorted({self._number(self._pages[key]) for key in keys if key in self._pages})
        runs = [Run(f"{NO_BREAK}[{', '.join(map(str, numbers))}]")] if numbers and self._numbered else []
        return runs + [Run(printable(" ; ".join(map(self._described, keys))) + ".", footnote=True)] * self._review

    def bibliography(self) -> list[Prose]:
        entries = []
        for number, page in enumerate(self._cited.values(), 1):
            day = self._words["read_on"].format(day=long_date(page.read_on, self._language))
            address = printable(page.url)
            link = Run(address, link=address if address.startswith(("http://", "https://")) else "")
            entries.append(
                Prose(
                    [Run(f"[{number}] "), Run(printable(page.title), italic=True), Run(", "), link, Run(f", {day}.")],
                    ragged=True,
                )
            )
        return entries
