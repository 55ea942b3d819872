"""From `rapport.md` and `stage.toml` to the document: what goes in, in which order, with which numbers."""

import re
from collections import Counter

from AgentReact.check.verdicts import Finding
from AgentReact.evidence.glossary import definition, glossary_terms
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.blocks import BlockBuilder
from AgentReact.publish.computed import ComputedParts
from AgentReact.publish.document import STAND_IN, Block, Captioned, Contents, Document, Heading
from AgentReact.publish.references import References
from AgentReact.publish.typography import WORDS, printable
from AgentReact.report.citations import gap
from AgentReact.report.kinds import SPECS, Kind
from AgentReact.report.layout import Layout
from AgentReact.report.outline import Outline, Part
from AgentReact.report.plan.length import chapters_start_pages
from RAG.workspace.paths import Workspace

GLOSSARY_SIZE = 15
OWN_LETTER = re.compile(r"^(?i:annexe|appendix)(?: (?:[A-Z]|\d\d?)\b)?(?: ?[:.–—-] ?| ?$)")
PLACED = {kind for kind, spec in SPECS.items() if not spec.numbered}  # Each has its own place, around the body.


class Assembly:
    def __init__(
        self, workspace: Workspace, snapshot: Snapshot, outline: Outline, layout: Layout, remarks: list[Finding] | None
    ) -> None:
        """`outline` is the report, as it may be handed in. With `remarks`, even none, this is the review copy."""
        self._snapshot, self._outline, self._layout, self._review = snapshot, outline, layout, remarks is not None
        self._words, self._on = WORDS[snapshot.language], snapshot.notes.stage.export.shows
        self._references = References(snapshot.corpus, snapshot.language, self._on("bibliographie"), self._review)
        self._builder = BlockBuilder(
            workspace, outline, snapshot.language, self._references, layout, self._on("figures")
        )
        self._builder.annotate(remarks or [])
        self.computed = ComputedParts(workspace, snapshot, outline, layout)
        self._absent: list[str] = []
        self.headings: dict[Part, Heading] = {}

    @property
    def warnings(self) -> list[str]:
        absent = f"Parties absentes de rapport.md, laissées à compléter : {', '.join(self._absent)}."
        notes = [f"Cette note n'est appelée nulle part : {one[:80]}" for one in self._builder.inline.uncalled_notes()]
        told = self.computed.warnings + self._builder.warnings + notes + self._references.warnings
        return told + ([absent] if self._absent else [])

    def _part(self, top: Part) -> list[Block]:
        """Lay out a top-level part with its subsections."""
        blocks: list[Block] = []
        annexes, self._builder.inline.top = 0, top
        for part in (part for part in self._outline.parts if part.top is top):
            title, level, anchor = self._builder.title(part.title), 1, self._builder.inline.anchor(part)
            ancestor = part.parent
            while ancestor:
                level, ancestor = level + 1, ancestor.parent
            number = part.number if self._on("titres_numerotes") and level <= 3 else ""
            anchor.number = number or self._words["quoted"].format(title)
            if level == 2 and top.kind == Kind.ANNEX:
                anchor.number, annexes = chr(ord("A") + annexes % 26), annexes + 1
                title = " – ".join(filter(None, [f"{self._words['annex']} {anchor.number}", OWN_LETTER.sub("", title)]))
            self.headings[part] = Heading(title, min(level, 4), number, anchor=anchor, line=part.start)
            blocks += [self.headings[part], *self._builder.blocks(part.blocks, title)]
        return blocks

    def _stand_in(self, kind: Kind) -> str:
        """Write the text of a part that schools expect and that the report lacks."""
        language, words = self._snapshot.language, self._words
        if kind == Kind.GLOSSARY and self._snapshot.notes.journal.entries:
            sources = self._snapshot.corpus
            listed = sorted(glossary_terms(self._outline.text, sources)[:GLOSSARY_SIZE], key=str.lower)
            return "\n".join(
                f"- **{term}**{words['colon']}{definition(term, sources) or gap(words['definition'], language)}"
                for term in listed
            )
        keywords = f"\n\n**{words['keywords']}**{words['colon']}{gap(words['keywords'].lower(), language)}"
        text = gap(self._snapshot.specs[kind].titles[language].lower(), language)
        return text + keywords if kind == Kind.SUMMARY else text

    def _usual(self, kind: Kind, expected: bool = True, added: list[Block] | None = None) -> list[Block]:
        """Lay out the parts of one kind, unless turned off, followed by what export `added` to them."""
        if not self._on(kind):
            return []
        blocks = [block for part in self._outline.top_parts if part.kind == kind for block in self._part(part)]
        title = self._snapshot.specs[kind].titles[self._snapshot.language]
        if not blocks and added:
            return [Heading(title, 1), *added]
        if not blocks and expected and (text := self._stand_in(kind)):
            self._absent.append(title)
            return [Heading(title, 1, line=STAND_IN), *self._builder.stand_in(text, title)]
        return blocks + (added or [])

    def _body(self) -> list[Block]:
        outline = self._outline
        blocks = self._builder.blocks(outline.opening, self._words["kind"]) + self._usual(Kind.INTRODUCTION)
        blocks += [block for part in outline.top_parts if part.kind not in PLACED for block in self._part(part)]
        blocks += self._usual(Kind.CONCLUSION)
        charts = self.computed.schedule(self._on("gantt"), self._on("outils"))
        return blocks + ([Heading(self._words["schedule"], 1), *charts] if charts else [])

    def _listings(self, blocks: list[Block]) -> list[Block]:
        """Number the captions, and list them after the table of contents."""
        counts: Counter[str] = Counter()
        for block in blocks:
            if isinstance(block, Captioned) and block.caption:
                counts[block.caption.label] += 1
                block.caption.anchor.number = str(counts[block.caption.label])
        listings: list[Block] = []
        if self._on("sommaire"):
            listings += [Heading(self._words["contents"], 1, new_page=True, listed=False), Contents()]
        for one, many in (("figure", "figures"), ("table", "tables")):
            if counts[self._words[one]] and self._on("liste_des_figures"):
                listings += [
                    Heading(self._words[many], 1, "", len(listings) <= 2, listed=False),
                    Contents(self._words[one]),
                ]
        return listings

    def document(self) -> Document:
        thanks, body = self._usual(Kind.THANKS), self._body()
        glossary, annexes = self._usual(Kind.GLOSSARY), self._usual(Kind.ANNEX, expected=False)
        is_french = self._snapshot.language == "fr"
        has_abstract = bool(self._outline.of_kind(Kind.SUMMARY) or self._outline.of_kind(Kind.ABSTRACT))
        summaries = self._usual(Kind.SUMMARY, is_french or not has_abstract) + self._usual(Kind.ABSTRACT, is_french)
        # Last, once every citation has its number.
        bibliography = self._usual(
            Kind.BIBLIOGRAPHY, False, [*self._references.bibliography()] if self._on("bibliographie") else []
        )
        statement = self._usual(Kind.STATEMENT, False, self.computed.statement())
        main = body + bibliography + glossary + statement + annexes + summaries
        has_breaks = chapters_start_pages(self._outline, self._layout, self._snapshot.notes.stage.export)
        openings = [*(body if has_breaks else body[:1]), *(bibliography + glossary + statement)[:1], *annexes[:1]]
        for heading in openings + summaries[:1]:
            if isinstance(heading, Heading) and heading.level == 1:
                heading.new_page = True
        blocks = thanks + self._listings(thanks + main) + main
        for index, block in enumerate(blocks):
            if holder := block if isinstance(block, Heading) else isinstance(block, Captioned) and block.caption:
                holder.anchor.block = index
        if blocks and isinstance(blocks[0], Heading):
            blocks[0].new_page = False
        facts = {
            name: self._snapshot.notes.mask.confidential(fact)
            for name, fact in self._snapshot.notes.stage.facts.items()
        }
        title, author = printable(facts.get("titre") or self._words["kind"]), printable(facts.get("etudiant", ""))
        cover = self.computed.cover(self._review) if self._on("couverture") else None
        return Document(
            title, author, self._snapshot.language, cover, blocks, self._on("numeros_de_page"), self._layout
        )
