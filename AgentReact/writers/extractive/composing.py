"""Setting out the chosen sentences as the Markdown of one section."""

from itertools import groupby, pairwise

from AgentReact.evidence.glossary import definition, glossary_terms
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources import Role, complements
from AgentReact.report.citations import cite, cited, gap, keys_for
from AgentReact.report.dates import long_date
from AgentReact.report.kinds import Kind
from AgentReact.report.plan import Section
from AgentReact.writers.extractive.phrases import Phrases, capitalised
from AgentReact.writers.extractive.planning import key_phrases, stated_missions
from AgentReact.writers.extractive.selection import Excerpt, length
from AgentReact.writers.extractive.sentences import is_data_table
from RAG.language.text import fold
from RAG.weeks.paragraphs import Paragraph

SUBSECTION_WORDS = 330
SHORT_PARAGRAPH_WORDS = 45
THIN_MISSION_WORDS = 150
MOST_UNDEFINED = 6


def _cited(text: str, paragraph: Paragraph) -> str:
    """A colon that introduces nothing ends its sentence."""
    return cited(f"{text[:-1].rstrip()}." if text.endswith(":") else text, keys_for(paragraph))


def _blocks(excerpt: Excerpt) -> list[str]:
    """Set it out as prose, with a list where the notes introduce one."""
    paragraph, blocks = excerpt[0].paragraph, list[str]()
    introduced = False
    for is_item, run in groupby(excerpt, key=lambda sentence: sentence.line.item):
        sentences = list(run)
        if is_item and introduced:
            items = [
                " ".join(one.text for one in same) for _, same in groupby(sentences, key=lambda sentence: sentence.line)
            ]
            blocks.append("\n".join(f"- {_cited(item, paragraph)}" for item in items))
            continue
        text = " ".join(sentence.text for sentence in sentences)
        introduced = text.endswith(":") and sentences[-1] is not excerpt[-1]
        blocks.append(cited(text, keys_for(paragraph)) if introduced else _cited(text, paragraph))
    return blocks


def _table(paragraph: Paragraph, phrases: Phrases) -> list[str]:
    rows = [line.cells for line in paragraph.lines if line.cells]
    lines = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
    return [f"{phrases('table')} {cite(keys_for(paragraph))}.", "\n".join(lines)]


class Composer:
    def __init__(self, now: Snapshot) -> None:
        self._now, self._say, self._facts = now, Phrases(now.language), now.notes.facts
        pool = now.allocator.pool
        self._tables = {
            before: table for before, table in pairwise(pool) if is_data_table(table) and before.weeks == table.weeks
        }

    def section(self, section: Section, excerpts: list[Excerpt]) -> str:
        special = {
            Kind.MISSION: self._mission,
            Kind.THANKS: self._thanks,
            Kind.INTRODUCTION: self._introduction,
            Kind.SUMMARY: self._summary,
            Kind.GLOSSARY: self._glossary,
        }
        if section.kind in special:
            blocks = special[section.kind](section, excerpts)
        elif section.kind == Kind.SKILLS:
            blocks = ["\n".join(f"- {_blocks(excerpt)[0]}" for excerpt in excerpts)]
        else:
            blocks = self._prose(excerpts)
        blocks = [block for block in blocks + self._own_words(section.kind) if block]
        if section.kind == Kind.CONCLUSION:
            blocks.append(self._say.gap("conclusion"))
        missing = {Kind.COMPANY: "company", Kind.ABSTRACT: "abstract"}.get(section.kind, "section")
        return "\n\n".join(blocks) or self._say.gap(missing, title=section.title)

    def _prose(self, excerpts: list[Excerpt]) -> list[str]:
        blocks: list[str] = []
        is_open = False  # whether the last block is a short paragraph that the next one may join
        weeks: tuple[int, ...] = ()
        for excerpt in excerpts:
            own = _blocks(excerpt)
            if is_open and excerpt[0].paragraph.weeks == weeks:
                own[0] = f"{blocks.pop()} {own[0]}"
            if table := self._tables.get(excerpt[0].paragraph):
                own += _table(table, self._say)
            blocks += own
            weeks = excerpt[0].paragraph.weeks
            is_open = len(own) == 1 and len(own[0].split()) < SHORT_PARAGRAPH_WORDS
        return blocks

    def _own_words(self, kind: Kind) -> list[str]:
        """Give what the student answered when asked, or the question that is still open."""
        given = complements.answers("".join(source.text for source in self._now.corpus.having(Role.STUDENT)))
        return [
            "\n\n".join(f"{block} {cite([complements.KEY])}" for block in given[heading].split("\n\n"))
            if heading in given
            else gap(question[0].lower() + question[1:], self._say.language)
            for heading, question in self._now.specs[kind].questions.items()
        ]

    def _mission(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        total = length(excerpts)
        count = min(6, round(total / SUBSECTION_WORDS))
        if count < 2 or not all(excerpt[0].paragraph.weeks for excerpt in excerpts):
            return [*self._prose(excerpts), self._say.gap("thin") if 0 < total < THIN_MISSION_WORDS else ""]
        phases: list[list[Excerpt]] = [[]]
        for _, same_week in groupby(excerpts, key=lambda excerpt: excerpt[0].paragraph.weeks):
            if length(phases[-1]) >= 0.85 * total / count and len(phases) < count:
                phases.append([])
            phases[-1] += same_week
        blocks, used = [], section.title
        for phase in phases:
            paragraphs = [excerpt[0].paragraph for excerpt in phase]
            span = self._say.span([week for paragraph in paragraphs for week in paragraph.weeks])
            subjects = self._say.listed(key_phrases(paragraphs, self._now, 3, avoid=used))
            used += f" {subjects}"
            blocks += [f"### {capitalised(f'{subjects} ({span})' if subjects else span)}", *self._prose(phase)]
        return blocks

    def _thanks(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        tutors = [self._facts[name] for name in ("tuteur_entreprise", "tuteur_ecole") if name in self._facts]
        known = fold(" ".join([*tutors, self._facts.get("etudiant", "")])).split()
        people = [topic for topic in self._now.notes.topics.names if topic.kind == "person"]
        often = [
            topic.name for topic in people if len(topic.weeks) > 2 and not set(fold(topic.name).split()) & set(known)
        ][:6]
        full = [next((other.name for other in people if other.name.startswith(f"{name} ")), name) for name in often]
        lines = [self._say("thanks_tutors", people=self._say.listed(tutors))] if tutors else []
        lines += [self._say("thanks", people=self._say.listed(list(dict.fromkeys(full))))] if len(set(full)) > 1 else []
        return lines or [self._say.gap("thanks")]

    def _frame(self) -> str:
        facts, say = self._facts, self._say
        company = say("frame_company", company=facts["entreprise"]) if "entreprise" in facts else ""
        days = [long_date(facts[name], say.language) for name in ("debut", "fin") if name in facts]
        dates = say("frame_dates", start=days[0], end=days[1]) if len(days) == 2 else ""
        lines = [say("frame", company=company, dates=dates)]
        if training := ", ".join(facts[name] for name in ("formation", "ecole") if name in facts):
            lines.append(say("frame_training", training=training))
        return " ".join(lines + ([say("frame_subject", title=facts["titre"])] if "titre" in facts else []))

    def _mission_titles(self) -> list[str]:
        return [section.title for section in self._now.plan if section.kind == Kind.MISSION]

    def _introduction(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        stated = stated_missions(self._now.allocator)
        items = [_cited(capitalised(item.rstrip(" ;.")) + ".", paragraph) for item, paragraph in stated]
        listed = "\n".join(f"- {item}" for item in items or self._mission_titles())
        return [self._frame(), *self._prose(excerpts), self._say("asked" if stated else "announce"), listed]

    def _summary(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        missions = " ; ".join(
            title if title[1:2].isupper() else title[0].lower() + title[1:] for title in self._mission_titles()
        )
        keywords = key_phrases(self._now.allocator.pool, self._now, 6)
        text = f"{self._say('summary', missions=missions)} {self._say.gap('summary')}"
        return [text, self._say("keywords", words=", ".join(keywords)) if keywords else ""]

    def _glossary(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        sources = self._now.corpus
        defined = {term: definition(term, sources) for term in glossary_terms(self._now.report.text, sources)}
        undefined = [term for term in defined if not defined[term]]
        chosen = [term for term in defined if defined[term]] + undefined[:MOST_UNDEFINED]
        lines = [
            f"- **{term}** : {f'{defined[term]}.' if defined[term] else self._say.gap('definition')}"
            for term in sorted(chosen, key=fold)
        ]
        return ["\n".join(lines) or self._say.gap("glossary")]
