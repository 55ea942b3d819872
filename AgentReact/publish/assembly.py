"""From `rapport.md` and `stage.toml` to the document: what goes in, in which order, with which numbers."""

import re
from collections import Counter
from itertools import cycle
from string import ascii_uppercase

from AgentReact.check.verdicts import Finding
from AgentReact.evidence.glossary import definition, glossary_terms
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.blocks import BlockBuilder
from AgentReact.publish.computed import ComputedParts
from AgentReact.publish.document import STAND_IN, Block, Captioned, Contents, Document, Heading
from AgentReact.publish.references import References
from AgentReact.publish.typography import WORDS, printable, typeset
from AgentReact.report.citations import gap
from AgentReact.report.kinds import SPECS, Kind
from AgentReact.report.layout import Layout
from AgentReact.report.outline import Outline, Part
from AgentReact.report.plan.length import chapters_start_pages
from RAG.language.text import clip
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import ExportChoices

GLOSSARY_SIZE = 15
LONGEST_HEADER = 80  # characters of the title
# `Annexe B : `, as typed at the start of an annex's title
ANNEX_PREFIX = re.compile(r"^(?i:annexe|appendix)(?: (?:[A-Z]|\d\d?)\b)?(?: ?[:.–—-] ?| ?$)")
PLACED = {kind for kind, spec in SPECS.items() if not spec.numbered}  # Each has its own place, around the body.


def _level(part: Part) -> int:
    return 1 + _level(part.parent) if part.parent else 1


class Assembly:
    """Puts the report's parts and the computed parts in order, and numbers them."""

    def __init__(
        self,
        workspace: Workspace,
        snapshot: Snapshot,
        outline: Outline,
        layout: Layout,
        choices: ExportChoices,
        remarks: list[Finding] | None,
    ) -> None:
        """Take the report's `outline`, as it may be handed in. A list of `remarks`, even empty, makes a review copy."""
        self._snapshot, self._outline, self._layout = snapshot, outline, layout
        self._review = remarks is not None
        self._words = WORDS[snapshot.language]
        self._choices, self._shows = choices, choices.shows
        self._tables = snapshot.notes.stage.model_copy(update={"export": choices}).added_tables
        self.references = References(snapshot, outline, self._shows("bibliographie"), self._review)
        self._builder = BlockBuilder(
            workspace, outline, snapshot.language, self.references, layout, self._shows("figures")
        )
        self._builder.annotate(remarks or [])
        self.computed = ComputedParts(workspace, snapshot, outline, layout)
        self._absent: list[str] = []
        self.headings: dict[Part, Heading] = {}

    @property
    def warnings(self) -> list[str]:
        notes = [f"Cette note n'est appelée nulle part : {note[:80]}" for note in self._builder.inline.uncalled_notes()]
        warnings = self.computed.warnings + self._builder.warnings + notes + self.references.warnings
        if self._absent:
            warnings.append(f"Parties absentes de rapport.md, laissées à compléter : {', '.join(self._absent)}.")
        return warnings

    def _part(self, top: Part) -> list[Block]:
        """Lay out a top-level part with its subsections."""
        self._builder.inline.top = top
        blocks: list[Block] = []
        annex_letters = cycle(ascii_uppercase)
        for part in (part for part in self._outline.parts if part.top is top):
            title, level = self._builder.title(part.title), _level(part)
            number = part.number if self._shows("titres_numerotes") and level <= 3 else ""
            anchor = self._builder.inline.anchor(part)
            anchor.number = number or self._words["quoted"].format(title)
            if level == 2 and top.kind == Kind.ANNEX:
                anchor.number = next(annex_letters)
                label = f"{self._words['annex']} {anchor.number}"
                title = " – ".join(filter(None, [label, ANNEX_PREFIX.sub("", title)]))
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

    def _parts_of_kind(self, kind: Kind, expected: bool = True, added: list[Block] | None = None) -> list[Block]:
        """Lay out the parts of one kind, then the `added` blocks. An `expected` part that is absent gets a stand-in."""
        if not self._shows(kind) and kind != Kind.STATEMENT:
            return []
        blocks = [block for part in self._outline.top_parts if part.kind == kind for block in self._part(part)]
        if not self._shows(kind):  # The switch turns off our own note on the writing, never the student's.
            return blocks
        title = self._snapshot.specs[kind].titles[self._snapshot.language]
        if not blocks and added:
            return [Heading(title, 1), *added]
        if not blocks and expected and (text := self._stand_in(kind)):
            self._absent.append(title)
            return [Heading(title, 1, line=STAND_IN), *self._builder.stand_in(text, title)]
        return blocks + (added or [])

    def _body(self) -> list[Block]:
        outline = self._outline
        blocks = self._builder.blocks(outline.opening, self._words["kind"]) + self._parts_of_kind(Kind.INTRODUCTION)
        blocks += [block for part in outline.top_parts if part.kind not in PLACED for block in self._part(part)]
        blocks += self._parts_of_kind(Kind.CONCLUSION)
        has_own_gantt = any(figure.source.lstrip().startswith("gantt") for figure in outline.figures())
        return blocks + self.computed.schedule(self._tables["gantt"] and not has_own_gantt, self._tables["outils"])

    def _listings(self, blocks: list[Block]) -> list[Block]:
        """Number the captions, and list them after the table of contents."""
        counts: Counter[str] = Counter()
        for block in blocks:
            if isinstance(block, Captioned) and block.caption:
                counts[block.caption.label] += 1
                block.caption.anchor.number = str(counts[block.caption.label])
        listings: list[Block] = []
        if self._shows("sommaire"):
            listings += [Heading(self._words["contents"], 1, new_page=True, listed=False), Contents()]
        for singular, plural in (("figure", "figures"), ("table", "tables")):
            label = self._words[singular]
            if counts[label] and self._shows("liste_des_figures"):
                listings += [Heading(self._words[plural], 1, new_page=not listings, listed=False), Contents(label)]
        return listings

    def _blocks(self) -> list[Block]:
        """Lay out every part in order, and choose the headings that start a page."""
        thanks = self._parts_of_kind(Kind.THANKS)
        body = self._body()
        glossary = self._parts_of_kind(Kind.GLOSSARY)
        annexes = self._parts_of_kind(Kind.ANNEX, expected=False)
        is_french = self._snapshot.language == "fr"
        has_abstract = bool(self._outline.of_kind(Kind.SUMMARY) or self._outline.of_kind(Kind.ABSTRACT))
        summaries = self._parts_of_kind(Kind.SUMMARY, expected=is_french or not has_abstract)
        summaries += self._parts_of_kind(Kind.ABSTRACT, expected=is_french)
        # Last, once every citation has its number.
        entries: list[Block] = (
            [*self.references.bibliography(self._choices.lectures)] if self._shows("bibliographie") else []
        )
        bibliography = self._parts_of_kind(Kind.BIBLIOGRAPHY, expected=False, added=entries)
        statement = self._parts_of_kind(Kind.STATEMENT, expected=False, added=self.computed.statement())
        back_matter = bibliography + glossary + statement
        main = body + back_matter + annexes + summaries
        has_breaks = chapters_start_pages(self._outline, self._layout, self._choices)
        body_openings = body if has_breaks else body[:1]
        for block in body_openings + back_matter[:1] + annexes[:1] + summaries[:1]:
            if isinstance(block, Heading) and block.level == 1:
                block.new_page = True
        blocks = thanks + self._listings(thanks + main) + main
        if blocks and isinstance(blocks[0], Heading):
            blocks[0].new_page = False
        return blocks

    def document(self) -> Document:
        blocks, facts = self._blocks(), self.computed.facts
        title, author = printable(facts.get("titre") or self._words["kind"]), printable(facts.get("etudiant", ""))
        cover = self.computed.cover(self._review) if self._shows("couverture") else None
        page_numbers = self._shows("numeros_de_page")
        header = " – ".join(filter(None, [author, typeset(clip(title, LONGEST_HEADER), self._snapshot.language)]))
        document = Document(title, author, self._snapshot.language, cover, blocks, page_numbers, self._layout)
        document.header = header if self._shows("en_tete") else ""
        return document
