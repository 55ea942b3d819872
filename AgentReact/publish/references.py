"""What a citation becomes on the page, and the bibliography, in the numeric style of ISO 690."""

import re
from dataclasses import dataclass

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources.source import Role
from AgentReact.publish.document import Prose, Run, Runs
from AgentReact.publish.typography import NO_BREAK, WORDS, printable, typeset
from AgentReact.report.citations import CITATION, LOCATOR, gap, keys_of, without_citations
from AgentReact.report.dates import long_date
from AgentReact.report.outline import Outline
from AgentReact.report.works import described_works
from RAG.sources.bibliography import Reference

MOST_UNCITED = 30
ADDRESS = re.compile(r"(https?://[^\s<>]*[^\s<>.,;)])")


@dataclass(frozen=True)
class Work:
    """An entry of the bibliography."""

    key: str  # that cites it
    reference: Reference
    text: str = ""  # as the report describes it, which takes the place of the reference's fields

    @property
    def name(self) -> str:
        return self.reference.url or self.reference.title or self.key


class References:
    """Numbers the works in the order in which the text cites them, and writes the bibliography."""

    def __init__(self, snapshot: Snapshot, outline: Outline, numbered: bool, review: bool) -> None:
        self._corpus, self._described = snapshot.corpus, described_works(outline)
        self._language, self._words = snapshot.language, WORDS[snapshot.language]
        self._numbered, self._review = numbered, review
        self._set_aside = set(snapshot.notes.stage.rapport.ecartes)
        self._listed: dict[str, Work] = {}  # by name, in the order of first citation
        self.warnings: list[str] = []
        self.unfinished: dict[int, str] = {}  # what is known of each entry that has a gap, by its number

    @property
    def works(self) -> list[Work]:
        """The entries so far, in the order of their numbers."""
        return list(self._listed.values())

    def _work(self, key: str) -> Work | None:
        """Return the work that a key cites, unless it cites the student's own notes or was set aside."""
        reference = source.reference if (source := self._corpus.get(key)) else None
        if key in self._set_aside or not (reference or key in self._described):
            return None
        return Work(key, reference or Reference(), self._described.get(key, ""))

    def _number(self, work: Work) -> int:
        """Return a work's number in the bibliography, and list the work if it is new."""
        self._listed.setdefault(work.name, work)
        return list(self._listed).index(work.name) + 1

    def _describe_source(self, key: str) -> str:
        source = self._corpus.get(key)
        return source.described.get(self._language, key) if source else self._described.get(key, key)

    def runs(self, citation: str) -> Runs:
        """Turn a citation into `[1, 2]`. The review copy adds a footnote with every source, notes included."""
        keys = keys_of(citation)
        numbers = sorted({self._number(work) for work in map(self._work, keys) if work})
        place = LOCATOR.search(citation) if len(keys) == 1 else None
        shown = [*map(str, numbers), *([f"{place[1]}{NO_BREAK}{place[2]}"] if place else [])]
        runs = [Run(f"{NO_BREAK}[{', '.join(shown)}]")] if numbers and self._numbered else []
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
        """Write a work's entry. A web page may lack its authors, its year and its title; elsewhere they become gaps."""
        words, stop = self._words["reference"], Run(". ")
        if work.is_a_file:
            return [self._field(work.title, "title", italic=True), stop, Run(words["file"])]
        runs = [self._field(work.authors, "authors"), stop] if work.authors or not work.is_a_page else []
        site = re.sub(r"^\w+://(?:www\.)?|[/?#].*", "", work.url) if work.is_a_page else ""
        runs.append(self._field(work.title or site, "title", italic=True))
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
        if work.url and work.is_a_page and work.read_on:
            day = long_date(work.read_on, self._language)
            opening = words["read_that_week"] if work.is_dated_by_its_week else words["read"][0]
            runs += [Run(opening), Run(typeset(day, self._language)), Run(words["read"][1])]
        if address := printable(work.url):
            link = address if address.startswith(("http://", "https://")) else ""
            runs += [Run(words["address"]), Run(address, link=link)]
        return runs

    def _described_entry(self, work: Work) -> Runs:
        """Write an entry as the report words it, with the address that the notes give if it has none."""
        runs = []
        text = printable(without_citations(work.text)).replace("*", "").rstrip(".")
        for index, piece in enumerate(ADDRESS.split(text)):
            runs.append(Run(piece, link=piece) if index % 2 else Run(typeset(piece, self._language)))
        if (address := printable(work.reference.url)) and not ADDRESS.search(text):
            return [*runs, Run(f". {self._words['reference']['address']}"), Run(address, link=address)]
        return [*runs, Run(".")]

    def bibliography(self, lists_uncited: bool) -> list[Prose]:
        """List the works that the text cites and, if the student asks, their other readings."""
        if lists_uncited:
            keys = [source.key for role in (Role.READING, Role.REFERENCE) for source in self._corpus.having(role)]
            uncited = [work for work in map(self._work, keys) if work and work.name not in self._listed]
            uncited.sort(key=lambda work: (work.reference.is_a_page, not work.reference.title))
            for work in uncited[:MOST_UNCITED]:
                self._number(work)
        entries = []
        for number, work in enumerate(self.works, 1):
            runs = self._described_entry(work) if work.text else self._entry(work.reference)
            entries.append(Prose([Run(f"[{number}] "), *runs], ragged=True))
            if any(run.gap for run in runs):
                self.unfinished[number] = "".join(run.text for run in runs if not run.gap).strip(" .")
                self.warnings.append(
                    f"Bibliographie, n° {number} ([@{work.key}]) : complétez-le par « /reference {number} Auteur. "
                    f"Titre. Année », ou retirez-le par « /ecarter {number} »."
                )
        return entries
