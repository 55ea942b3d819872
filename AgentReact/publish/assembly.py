"""From `rapport.md` and `stage.toml` to the document: what goes in, in which order, with which numbers."""

from collections import Counter

from AgentReact.check import Finding
from AgentReact.evidence.glossary import definition, glossary_terms
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.blocks import BlockBuilder
from AgentReact.publish.computed import Computed
from AgentReact.publish.document import Block, Contents, Document, Heading, Picture, Table
from AgentReact.publish.references import References
from AgentReact.publish.typography import WORDS, printable
from AgentReact.report.citations import gap
from AgentReact.report.kinds import SPECS, Kind
from AgentReact.report.outline import Outline, Part
from RAG.workspace.paths import Workspace

GLOSSARY_SIZE = 15
PLACED = {kind for kind, spec in SPECS.items() if not spec.numbered}  # Each has its own place, around the body.


class Assembly:
    def __init__(self, workspace: Workspace, now: Snapshot, outline: Outline, remarks: list[Finding] | None) -> None:
        """`outline` is the report, unmasked. With `remarks`, even none, this is the review copy."""
        self._now, self._outline, self._review = now, outline, remarks is not None
        self._words, self._on = WORDS[now.language], now.notes.stage.export.shows
        self._references = References(now.corpus, self._words, now.language, self._on("bibliographie"), self._review)
        self._builder = BlockBuilder(workspace, now.language, self._words, self._references, self._on("figures"))
        self._builder.annotate(remarks or [])
        self._computed = Computed(workspace, now, outline)
        self._absent: list[str] = []

    @property
    def warnings(self) -> list[str]:
        absent = f"Parties absentes de rapport.md, laissées à compléter : {', '.join(self._absent)}."
        return self._computed.warnings + self._builder.warnings + ([absent] if self._absent else [])

    def _part(self, top: Part) -> list[Block]:
        """Lay out a top-level part with its subsections."""
        blocks: list[Block] = []
        annexes = 0
        for part in (part for part in self._outline.parts if part.top is top):
            title, level = self._builder.title(part.title), 1
            ancestor = part.parent
            while ancestor:
                level, ancestor = level + 1, ancestor.parent
            if level == 2 and top.kind == Kind.ANNEX and self._outline.kinds.of(part.title).kind != Kind.ANNEX:
                title = f"{self._words['annex']} {chr(ord('A') + annexes % 26)} – {title}"
                annexes += 1
            blocks.append(
                Heading(title, min(level, 4), part.number if self._on("titres_numerotes") and level <= 3 else "")
            )
            blocks += self._builder.blocks(part.blocks, title)
        return blocks

    def _stand_in(self, kind: Kind) -> str:
        """Write the text of a part that schools expect and that the report lacks."""
        language, words = self._now.language, self._words
        if kind == Kind.GLOSSARY and self._now.notes.journal.entries:
            sources = self._now.corpus
            listed = sorted(glossary_terms(self._outline.text, sources)[:GLOSSARY_SIZE], key=str.lower)
            return "\n".join(
                f"- **{term}**{words['colon']}{definition(term, sources) or gap(words['definition'], language)}"
                for term in listed
            )
        keywords = f"\n\n**{words['keywords']}**{words['colon']}{gap(words['keywords'].lower(), language)}"
        text = gap(self._now.specs[kind].titles[language].lower(), language)
        return text + keywords if kind == Kind.SUMMARY else text

    def _usual(self, kind: Kind, expected: bool = True, added: list[Block] | None = None) -> list[Block]:
        """Lay out the parts of one kind, unless turned off, followed by what export `added` to them."""
        if not self._on(kind):
            return []
        blocks = [block for part in self._outline.top_parts if part.kind == kind for block in self._part(part)]
        title = self._now.specs[kind].titles[self._now.language]
        if not blocks and added:
            return [Heading(title, 1), *added]
        if not blocks and expected and (text := self._stand_in(kind)):
            self._absent.append(title)
            return [Heading(title, 1), *self._builder.stand_in(text, title)]
        return blocks + (added or [])

    def _body(self) -> list[Block]:
        outline = self._outline
        blocks = self._builder.blocks(outline.opening, self._words["kind"]) + self._usual(Kind.INTRODUCTION)
        blocks += [block for part in outline.top_parts if part.kind not in PLACED for block in self._part(part)]
        blocks += self._usual(Kind.CONCLUSION)
        charts = self._computed.gantt() if self._on("gantt") else []
        charts += self._computed.tools() if self._on("outils") else []
        return blocks + ([Heading(self._words["schedule"], 1), *charts] if charts else [])

    def _listings(self, blocks: list[Block]) -> list[Block]:
        """Number the captions, and list them after the table of contents."""
        counts: Counter[str] = Counter()
        for block in blocks:
            if isinstance(block, Table | Picture) and block.caption:
                counts[block.caption.label] += 1
                block.caption.number = counts[block.caption.label]
        listings: list[Block] = []
        if self._on("sommaire"):
            listings += [Heading(self._words["contents"], 1, new_page=True, listed=False), Contents()]
        for one, many in (("figure", "figures"), ("table", "tables")):
            if counts[self._words[one]] and self._on("liste_des_figures"):
                listings += [
                    Heading(self._words[many], 1, "", len(listings) <= 2, may_join=True, listed=False),
                    Contents(self._words[one]),
                ]
        return listings

    def document(self) -> Document:
        thanks, body = self._usual(Kind.THANKS), self._body()
        glossary, annexes = self._usual(Kind.GLOSSARY), self._usual(Kind.ANNEX, expected=False)
        is_french = self._now.language == "fr"
        has_abstract = bool(self._outline.of_kind(Kind.SUMMARY) or self._outline.of_kind(Kind.ABSTRACT))
        summaries = self._usual(Kind.SUMMARY, is_french or not has_abstract) + self._usual(Kind.ABSTRACT, is_french)
        # Last, once every citation has its number.
        bibliography = self._usual(Kind.BIBLIOGRAPHY, False, list(self._references.bibliography()))
        statement = self._usual(Kind.STATEMENT, False, self._computed.statement())
        main = body + bibliography + glossary + annexes + statement + summaries
        _break_pages(main, always=[*body[:1], *annexes[:1], *summaries[:1]], never=summaries[1:])
        blocks = thanks + self._listings(thanks + main) + main
        if blocks and isinstance(blocks[0], Heading):
            blocks[0].new_page = False
        facts = self._now.notes.stage.facts
        title, author = printable(facts.get("titre") or self._words["kind"]), printable(facts.get("etudiant", ""))
        cover = self._computed.cover(self._review) if self._on("couverture") else None
        return Document(title, author, self._now.language, cover, blocks, self._on("numeros_de_page"))


def _break_pages(blocks: list[Block], always: list[Block], never: list[Block]) -> None:
    for block in blocks:
        if isinstance(block, Heading) and block.level == 1:
            block.new_page = not any(block is other for other in never)
            block.may_join = not any(block is other for other in always)
