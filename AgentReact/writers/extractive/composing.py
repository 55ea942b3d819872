"""Setting out the chosen sentences as the Markdown of one section."""

import re
from itertools import groupby, pairwise

from AgentReact.evidence.glossary import definition, glossary_terms
from AgentReact.evidence.pictures import pictures_for
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources import complements
from AgentReact.report.citations import cite, cited, gap, keys_for
from AgentReact.report.dates import period
from AgentReact.report.kinds import Kind
from AgentReact.report.plan.sections import Section
from AgentReact.writers.extractive.headings import heading_for
from AgentReact.writers.extractive.phrases import Phrases
from AgentReact.writers.extractive.planning import asked_missions, key_phrases, stated_missions, told_missions
from AgentReact.writers.extractive.selection import Excerpt, length
from AgentReact.writers.extractive.sentences import is_data_table
from RAG.language.names import has_odd_shape
from RAG.language.text import capitalised, fold
from RAG.weeks.paragraphs import Paragraph

SUBSECTION_WORDS = 330
SHORT_PARAGRAPH_WORDS = 45
THIN_MISSION_WORDS = 150
MOST_UNDEFINED, MOST_PICTURES = 6, 3
OPENS_A_SENTENCE = re.compile(r"(?:j'|je |nous |on |ils? |elles? |l'|les? |la |une? |ce|c'|i |we |the )")


def _cited(text: str, paragraph: Paragraph) -> str:
    """A colon that introduces nothing ends its sentence."""
    return cited(f"{text[:-1].rstrip()}." if text.endswith(":") else text, keys_for(paragraph))


def _is_whole(text: str) -> bool:
    return bool(OPENS_A_SENTENCE.match(fold(text))) and not text.endswith(":")


def _blocks(excerpt: Excerpt) -> list[str]:
    """Set it out as prose. Items stay a list when the notes introduce them, or when they are not sentences."""
    paragraph, blocks = excerpt[0].paragraph, list[str]()
    introduced = False
    for is_item, run in groupby(excerpt, key=lambda sentence: sentence.line.item):
        sentences = list(run)
        items = [" ".join(one.text for one in same) for _, same in groupby(sentences, key=lambda one: one.line)]
        if is_item and (introduced or sum(not _is_whole(item) for item in items) > max(1, len(items) / 2)):
            blocks.append(
                "\n".join(
                    [
                        *(f"- {cited(one, keys_for(paragraph))}" for one in items[:-1]),
                        f"- {_cited(items[-1], paragraph)}",
                    ]
                )
            )
            continue
        text = " ".join(re.sub(r" ?:$", ".", item) for item in items[:-1]) + f" {items[-1]}"
        introduced = text.endswith(":") and sentences[-1] is not excerpt[-1]
        blocks.append(cited(text.strip(), keys_for(paragraph)) if introduced else _cited(text.strip(), paragraph))
    return blocks


def _table(paragraph: Paragraph, phrases: Phrases) -> list[str]:
    rows = [line.cells for line in paragraph.lines if line.cells]
    lines = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
    names = re.sub(r"[\[\]]", "", ", ".join(filter(None, rows[0][:4])))
    caption = f"{names} ({phrases.span(list(paragraph.weeks))})" if paragraph.weeks else names
    lead = cited(phrases("table", caption=caption), keys_for(paragraph))
    return [lead, phrases("table_caption", caption=caption), "\n".join(lines)]


def _answer(answer: complements.Answer) -> str:
    """Its question goes before it, as a private comment."""
    blocks = [f"{block} {cite([complements.KEY])}" for block in answer.text.split("\n\n")]
    return "\n\n".join([f"<!-- {answer.question} -->", *blocks] if answer.question else blocks)


def _open(question: str, language: str) -> str:
    return gap(question[:1].lower() + question[1:], language)


def with_answers(text: str, answers: list[tuple[Section, complements.Answer]], snapshot: Snapshot) -> str:
    """An answer takes the place of the gap that asked for it, or else goes last."""
    for section, answer in answers:
        asked = _open(snapshot.specs[section.kind].questions.get(answer.topic) or "?", snapshot.language)
        text = text.replace(asked, _answer(answer)) if asked in text else f"{text}\n\n{_answer(answer)}"
    return text


class Composer:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._say, self._facts = snapshot, Phrases(snapshot.language), snapshot.notes.facts
        pool = snapshot.allocator.pool
        self._tables = {
            before: table for before, table in pairwise(pool) if is_data_table(table) and before.weeks == table.weeks
        }

    def section(self, section: Section, excerpts: list[Excerpt]) -> str:
        special = {
            Kind.MISSION: self._mission,
            Kind.THANKS: self._thanks,
            Kind.INTRODUCTION: self._introduction,
            Kind.SUMMARY: self._summary,
            Kind.CONCLUSION: self._conclusion,
            Kind.GLOSSARY: self._glossary,
        }
        if section.kind in special:
            blocks = special[section.kind](section, excerpts)
        elif section.kind == Kind.SKILLS:
            blocks = ["\n".join(f"- {_blocks(excerpt)[0]}" for excerpt in excerpts)]
        else:
            blocks = self.prose(excerpts)
        blocks = [block for block in blocks + self._pictures(section) + self._own_words(section) if block]
        missing = {Kind.COMPANY: "company", Kind.ABSTRACT: "abstract"}.get(section.kind, "section")
        return "\n\n".join(blocks) or self._say.gap(missing, title=section.title)

    def prose(self, excerpts: list[Excerpt]) -> list[str]:
        blocks: list[str] = []
        is_open = False  # whether the last block is a short paragraph that the next one may join
        weeks: tuple[int, ...] = ()
        for excerpt in excerpts:
            own = _blocks(excerpt)
            if is_open and excerpt[0].paragraph.weeks == weeks and not own[0].startswith("- "):
                own[0] = f"{blocks.pop()} {own[0]}"
            if table := self._tables.get(excerpt[0].paragraph):
                own += _table(table, self._say)
            blocks += own
            weeks = excerpt[0].paragraph.weeks
            is_open = len(own) == 1 and len(own[0].split()) < SHORT_PARAGRAPH_WORDS and not own[0].startswith("- ")
        return blocks

    def _pictures(self, section: Section) -> list[str]:
        """Code cannot see them, so it shows only those that the student gave a caption."""
        named = {
            one.caption: one
            for one in pictures_for(section, self._snapshot)
            if re.fullmatch(r"\w[^\[\]]* [^\[\]]+", one.caption)
        }
        return [
            block
            for caption, picture in list(named.items())[:MOST_PICTURES]
            for block in (self._say("picture", caption=caption), f"![{caption}]({picture.path})")
        ]

    def _own_words(self, section: Section) -> list[str]:
        """Give what the student answered when asked, and the usual questions that are still open."""
        given = [one for one in self._snapshot.answers if self._snapshot.home_of(one) == section]
        usual, topics = self._snapshot.specs[section.kind].questions, {one.topic for one in given}
        return [
            *map(_answer, given),
            *(_open(usual[topic], self._say.language) for topic in usual if topic not in topics),
        ]

    def _by_asked_mission(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        """A school's title that holds all the work is divided as the subject sheet divides it."""
        snapshot = self._snapshot
        if not (snapshot.notes.stage.rapport.plan_impose and set(section.weeks) >= set(snapshot.corpus.weeks)):
            return []
        groups = snapshot.allocator.allocate(told_missions(snapshot))
        shared = {title: [one for one in excerpts if one[0].paragraph in group] for title, group in groups.items()}
        return [block for title, own in shared.items() if own for block in (f"### {title}", *self.prose(own))]

    def _mission(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        if divided := self._by_asked_mission(section, excerpts):
            return divided
        total = length(excerpts)
        count = min(6, round(total / SUBSECTION_WORDS))
        if count < 2 or not all(excerpt[0].paragraph.weeks for excerpt in excerpts):
            return [*self.prose(excerpts), self._say.gap("thin") if 0 < total < THIN_MISSION_WORDS else ""]
        phases: list[list[Excerpt]] = [[]]
        for _, same_week in groupby(excerpts, key=lambda excerpt: excerpt[0].paragraph.weeks):
            if length(phases[-1]) >= 0.85 * total / count and len(phases) < count:
                phases.append([])
            phases[-1] += same_week
        blocks, taken = [], [section.title]
        for phase in phases:
            span = self._say.span([week for excerpt in phase for week in excerpt[0].paragraph.weeks])
            title = heading_for([sentence for excerpt in phase for sentence in excerpt], self._snapshot, taken)
            taken.append(title)
            blocks += [f"### {f'{title} ({span})' if title else capitalised(span)}", *self.prose(phase)]
        return blocks

    def _thanks(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        tutors = [self._facts[name] for name in ("tuteur_entreprise", "tuteur_ecole") if name in self._facts]
        known = fold(" ".join([*tutors, self._facts.get("etudiant", "")])).split()
        people = [topic for topic in self._snapshot.notes.topics.names if topic.kind == "person"]
        often = [
            topic.name for topic in people if len(topic.weeks) > 2 and not set(fold(topic.name).split()) & set(known)
        ][:6]
        full = [next((other.name for other in people if other.name.startswith(f"{name} ")), name) for name in often]
        lines = [self._say("thanks_tutors", people=self._say.listed(tutors))] if tutors else []
        lines += [self._say("thanks", people=self._say.listed(list(dict.fromkeys(full))))] if len(set(full)) > 1 else []
        return lines or [self._say.gap("thanks")]

    def _company(self, say: Phrases) -> str:
        return say("frame_company", company=self._facts["entreprise"]) if "entreprise" in self._facts else ""

    def _frame(self) -> str:
        facts, say = self._facts, self._say
        days = period(facts, say.language)
        dates = say("frame_dates", start=days[0], end=days[1]) if len(days) == 2 else ""
        lines = [say("frame", company=self._company(say), dates=dates)]
        if training := ", ".join(facts[name] for name in ("formation", "ecole") if name in facts):
            lines.append(say("frame_training", training=training))
        return " ".join(lines + ([say("frame_subject", title=facts["titre"])] if "titre" in facts else []))

    def _mission_titles(self) -> list[str]:
        unnamed = (self._say("work"), self._say("other_work"))
        missions = [one for one in self._snapshot.plan if one.kind == Kind.MISSION]
        if self._snapshot.notes.stage.rapport.plan_impose:  # Most of a school's titles name no work.
            missions = asked_missions(self._snapshot.allocator) or [one for one in missions if one.weeks]
        return [one.title for one in missions if one.title not in unnamed]

    def _introduction(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        stated = stated_missions(self._snapshot.allocator)
        items = [_cited(capitalised(item.rstrip(" ;.")) + ".", paragraph) for item, paragraph in stated]
        listed = "\n".join(f"- {item}" for item in items or self._mission_titles())
        announced = [self._say("asked" if stated else "announce"), listed] if listed else []
        problem = self._snapshot.notes.mask(self._snapshot.notes.stage.rapport.problematique)
        posed = self._say("problem", problem=problem) if problem else self._say.gap("problem")
        return [self._frame(), *self.prose(excerpts), posed, *announced]

    def _conclusion(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        """Code cannot tell a final result from a first one, so it asks."""
        asked = [self._say.gap("result", title=title) for title in self._mission_titles()]
        problem = self._snapshot.notes.mask(self._snapshot.notes.stage.rapport.problematique)
        answer = [self._say("problem_again", problem=problem), self._say.gap("answer")] if problem else []
        return [*answer, *asked, self._say.gap("conclusion")]

    def _summary(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        say, titles = self._say, self._mission_titles()
        missions = " ; ".join(title if title[1:2].isupper() else title[0].lower() + title[1:] for title in titles)
        opening = [say("frame", company=self._company(say), dates=""), missions and say("summary", missions=missions)]
        keywords = ", ".join(key_phrases(self._snapshot.allocator.pool, self._snapshot, 6))
        return [" ".join(filter(None, [*opening, say.gap("summary")])), keywords and say("keywords", words=keywords)]

    def _glossary(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        sources = self._snapshot.corpus
        defined = {term: definition(term, sources) for term in glossary_terms(self._snapshot.report.text, sources)}
        # A plain capitalised word that nothing defines may be a first name.
        undefined = [term for term in defined if not defined[term] and has_odd_shape(term)]
        chosen = [term for term in defined if defined[term]] + undefined[:MOST_UNDEFINED]
        lines = [
            f"- **{term}** : {f'{defined[term]}.' if defined[term] else self._say.gap('definition')}"
            for term in sorted(chosen, key=fold)
        ]
        return ["\n".join(lines) or self._say.gap("glossary")]
