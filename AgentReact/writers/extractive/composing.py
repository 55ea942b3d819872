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
from AgentReact.writers.extractive.planning import asked_missions, done_missions, key_phrases, stated_missions
from AgentReact.writers.extractive.selection import Excerpt, excerpt_words
from AgentReact.writers.extractive.sentences import is_data_table
from RAG.language.names import has_odd_shape
from RAG.language.text import capitalised, fold
from RAG.weeks.paragraphs import Paragraph

SUBSECTION_WORDS = 330
SHORT_PARAGRAPH_WORDS = 45
THIN_MISSION_WORDS = 150
MOST_UNDEFINED, MOST_PICTURES = 6, 3
MOST_SUBSECTIONS = 6
MOST_THANKED = 6
MOST_KEYWORDS = 6
OPENS_A_SENTENCE = re.compile(r"(?:j'|je |nous |on |ils? |elles? |l'|les? |la |une? |ce|c'|i |we |the )")


def _cited(text: str, paragraph: Paragraph) -> str:
    """Cite the paragraph after the text. A final colon introduces nothing, so it becomes a full stop."""
    return cited(f"{text[:-1].rstrip()}." if text.endswith(":") else text, keys_for(paragraph))


def _is_full_sentence(text: str) -> bool:
    return bool(OPENS_A_SENTENCE.match(fold(text))) and not text.endswith(":")


def _blocks(excerpt: Excerpt) -> list[str]:
    """Set out an excerpt as prose. Items stay a list when the notes introduce them, or when they are not sentences."""
    paragraph = excerpt[0].paragraph
    blocks = []
    introduced = False
    for is_item, run in groupby(excerpt, key=lambda sentence: sentence.line.item):
        sentences = list(run)
        by_line = groupby(sentences, key=lambda sentence: sentence.line)
        items = [" ".join(sentence.text for sentence in same_line) for _, same_line in by_line]
        if is_item and (introduced or sum(not _is_full_sentence(item) for item in items) > max(1, len(items) / 2)):
            bullets = [cited(item, keys_for(paragraph)) for item in items[:-1]] + [_cited(items[-1], paragraph)]
            blocks.append("\n".join(f"- {bullet}" for bullet in bullets))
            continue
        text = " ".join(re.sub(r" ?:$", ".", item) for item in items[:-1]) + f" {items[-1]}"
        introduced = text.endswith(":") and sentences[-1] is not excerpt[-1]
        blocks.append(cited(text.strip(), keys_for(paragraph)) if introduced else _cited(text.strip(), paragraph))
    return blocks


def _table(paragraph: Paragraph, phrases: Phrases) -> list[str]:
    """Return the blocks of a table from the notes: a sentence that introduces it, its caption and its rows."""
    rows = [line.cells for line in paragraph.lines if line.cells]
    lines = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
    names = ", ".join(filter(None, rows[0][:4])).replace("[", "").replace("]", "")
    caption = f"{names} ({phrases.span(list(paragraph.weeks))})" if paragraph.weeks else names
    lead = cited(phrases("table", caption=caption), keys_for(paragraph))
    return [lead, phrases("table_caption", caption=caption), "\n".join(lines)]


def _answer(answer: complements.Answer) -> str:
    """Set out an answer of the student's with its citation, after its question as a private comment."""
    blocks = [f"{block} {cite([complements.KEY])}" for block in answer.text.split("\n\n")]
    return "\n\n".join([f"<!-- {answer.question} -->", *blocks] if answer.question else blocks)


def _question_gap(question: str, language: str) -> str:
    return gap(question[:1].lower() + question[1:], language)


def with_answers(text: str, answers: list[tuple[Section, complements.Answer]], snapshot: Snapshot) -> str:
    """Put each answer in the place of the gap that asked for it, or else at the end of the text."""
    for section, answer in answers:
        placeholder = _question_gap(snapshot.specs[section.kind].questions.get(answer.topic) or "?", snapshot.language)
        text = text.replace(placeholder, _answer(answer)) if placeholder in text else f"{text}\n\n{_answer(answer)}"
    return text


class Composer:
    """Writes the Markdown of each kind of section, from excerpts and stock phrases."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._phrases = Phrases(snapshot.language)
        self._facts = snapshot.notes.facts
        pool = snapshot.allocator.pool
        self._tables = {  # by the paragraph just before each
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
        blocks = [block for block in blocks + self._pictures(section) + self._answers_and_questions(section) if block]
        missing = {Kind.COMPANY: "company", Kind.ABSTRACT: "abstract"}.get(section.kind, "section")
        return "\n\n".join(blocks) or self._phrases.gap(missing, title=section.title)

    def prose(self, excerpts: list[Excerpt]) -> list[str]:
        """Set out the excerpts with their tables, and join the short paragraphs of one week."""
        blocks: list[str] = []
        is_open = False  # whether the last block is a short paragraph that the next one may join
        weeks: tuple[int, ...] = ()
        for excerpt in excerpts:
            added = _blocks(excerpt)
            if is_open and excerpt[0].paragraph.weeks == weeks and not added[0].startswith("- "):
                added[0] = f"{blocks.pop()} {added[0]}"
            if table := self._tables.get(excerpt[0].paragraph):
                added += _table(table, self._phrases)
            blocks += added
            weeks = excerpt[0].paragraph.weeks
            is_open = (
                len(added) == 1 and len(added[0].split()) < SHORT_PARAGRAPH_WORDS and not added[0].startswith("- ")
            )
        return blocks

    def _pictures(self, section: Section) -> list[str]:
        """Show the section's pictures that the student gave a caption, since code cannot see what the others are."""
        captioned = {
            picture.caption: picture
            for picture in pictures_for(section, self._snapshot)
            if re.fullmatch(r"\w[^\[\]]* [^\[\]]+", picture.caption)
        }
        blocks = []
        for caption, picture in list(captioned.items())[:MOST_PICTURES]:
            blocks += [self._phrases("picture", caption=caption), f"![{caption}]({picture.path})"]
        return blocks

    def _answers_and_questions(self, section: Section) -> list[str]:
        """Give what the student answered when asked, and the usual questions that are still open."""
        answers = [answer for answer in self._snapshot.answers if self._snapshot.home_of(answer) == section]
        answered = {answer.topic for answer in answers}
        usual = self._snapshot.specs[section.kind].questions
        gaps = [_question_gap(usual[topic], self._phrases.language) for topic in usual if topic not in answered]
        return [*map(_answer, answers), *gaps]

    def _by_asked_mission(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        """Divide a section by the subject sheet's missions, if the school's outline puts all the work in it."""
        snapshot = self._snapshot
        if not (snapshot.notes.stage.rapport.plan_impose and set(section.weeks) >= set(snapshot.corpus.weeks)):
            return []
        blocks = []
        for title, group in snapshot.allocator.allocate(done_missions(snapshot)).items():
            if in_group := [excerpt for excerpt in excerpts if excerpt[0].paragraph in group]:
                blocks += [f"### {title}", *self.prose(in_group)]
        return blocks

    def _mission(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        """Set out a mission. A long one is cut between weeks, into subsections of about the same length."""
        if divided := self._by_asked_mission(section, excerpts):
            return divided
        total = excerpt_words(excerpts)
        count = min(MOST_SUBSECTIONS, round(total / SUBSECTION_WORDS))
        if count < 2 or not all(excerpt[0].paragraph.weeks for excerpt in excerpts):
            return [*self.prose(excerpts), self._phrases.gap("thin") if 0 < total < THIN_MISSION_WORDS else ""]
        phases: list[list[Excerpt]] = [[]]
        for _, same_week in groupby(excerpts, key=lambda excerpt: excerpt[0].paragraph.weeks):
            if excerpt_words(phases[-1]) >= 0.85 * total / count and len(phases) < count:
                phases.append([])
            phases[-1] += same_week
        blocks, taken = [], [section.title]
        for phase in phases:
            span = self._phrases.span([week for excerpt in phase for week in excerpt[0].paragraph.weeks])
            title = heading_for([sentence for excerpt in phase for sentence in excerpt], self._snapshot, taken)
            taken.append(title)
            heading = f"{title} ({span})" if title else capitalised(span)
            blocks += [f"### {heading}", *self.prose(phase)]
        return blocks

    def _thanks(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        """Thank the tutors, then the people whom the notes name in more than two weeks."""
        say = self._phrases
        tutors = [self._facts[name] for name in ("tuteur_entreprise", "tuteur_ecole") if name in self._facts]
        known = set(fold(" ".join([*tutors, self._facts.get("etudiant", "")])).split())
        people = [topic for topic in self._snapshot.notes.topics.names if topic.kind == "person"]
        frequent = [person.name for person in people if len(person.weeks) > 2]
        others = [name for name in frequent if known.isdisjoint(fold(name).split())][:MOST_THANKED]
        full_names = dict.fromkeys(
            next((person.name for person in people if person.name.startswith(f"{name} ")), name) for name in others
        )
        lines = [say("thanks_tutors", people=say.listed(tutors))] if tutors else []
        if len(full_names) > 1:
            lines.append(say("thanks", people=say.listed(list(full_names))))
        return lines or [say.gap("thanks")]

    def _company(self) -> str:
        return self._phrases("frame_company", company=self._facts["entreprise"]) if "entreprise" in self._facts else ""

    def _frame(self) -> str:
        """Say where and when the internship took place, for which course and on what subject."""
        facts, say = self._facts, self._phrases
        days = period(facts, say.language)
        dates = say("frame_dates", start=days[0], end=days[1]) if len(days) == 2 else ""
        lines = [say("frame", company=self._company(), dates=dates)]
        if training := ", ".join(facts[name] for name in ("formation", "ecole") if name in facts):
            lines.append(say("frame_training", training=training))
        if "titre" in facts:
            lines.append(say("frame_subject", title=facts["titre"]))
        return " ".join(lines)

    def _mission_titles(self) -> list[str]:
        unnamed = (self._phrases("work"), self._phrases("other_work"))
        missions = [section for section in self._snapshot.plan if section.kind == Kind.MISSION]
        if self._snapshot.notes.stage.rapport.plan_impose:  # Most of a school's titles name no work.
            missions = asked_missions(self._snapshot.allocator) or [section for section in missions if section.weeks]
        return [section.title for section in missions if section.title not in unnamed]

    def _introduction(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        stated = stated_missions(self._snapshot.allocator)
        items = [_cited(capitalised(item.rstrip(" ;.")) + ".", paragraph) for item, paragraph in stated]
        listed = "\n".join(f"- {item}" for item in items or self._mission_titles())
        announced = [self._phrases("asked" if stated else "announce"), listed] if listed else []
        problem = self._snapshot.notes.mask(self._snapshot.notes.stage.rapport.problematique)
        posed = self._phrases("problem", problem=problem) if problem else self._phrases.gap("problem")
        return [self._frame(), *self.prose(excerpts), posed, *announced]

    def _conclusion(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        """Leave a gap for each mission's result, since code cannot tell a final result from a first one."""
        results = [self._phrases.gap("result", title=title) for title in self._mission_titles()]
        problem = self._snapshot.notes.mask(self._snapshot.notes.stage.rapport.problematique)
        answer = [self._phrases("problem_again", problem=problem), self._phrases.gap("answer")] if problem else []
        return [*answer, *results, self._phrases.gap("conclusion")]

    def _summary(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        say = self._phrases
        sentences = [say("frame", company=self._company(), dates="")]
        titles = [title if title[1:2].isupper() else title[0].lower() + title[1:] for title in self._mission_titles()]
        if titles:
            sentences.append(say("summary", missions=" ; ".join(titles)))
        sentences.append(say.gap("summary"))
        keywords = ", ".join(key_phrases(self._snapshot.allocator.pool, self._snapshot, MOST_KEYWORDS))
        return [" ".join(sentences), say("keywords", words=keywords) if keywords else ""]

    def _glossary(self, section: Section, excerpts: list[Excerpt]) -> list[str]:
        sources = self._snapshot.corpus
        defined = {term: definition(term, sources) for term in glossary_terms(self._snapshot.report.text, sources)}
        # A plain capitalised word that nothing defines may be a first name.
        undefined = [term for term in defined if not defined[term] and has_odd_shape(term)]
        chosen = [term for term in defined if defined[term]] + undefined[:MOST_UNDEFINED]
        lines = []
        for term in sorted(chosen, key=fold):
            meaning = f"{defined[term]}." if defined[term] else self._phrases.gap("definition")
            lines.append(f"- **{term}** : {meaning}")
        return ["\n".join(lines) or self._phrases.gap("glossary")]
