"""The pen for a small model. Code builds the draft, and the model titles it and mends it a sentence at a time.

Whatever it returns is held against the note. Where in doubt, the student's own words stay.
"""

import re
import tomllib
from functools import cache

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.messages import is_cut
from AgentReact.prompts.templates import FOLDER
from AgentReact.writers.extractive.drafter import PlainDrafter
from AgentReact.writers.extractive.editor import Editor
from AgentReact.writers.extractive.headings import repeats
from AgentReact.writers.extractive.planning import key_phrases
from AgentReact.writers.extractive.sentences import Sentence, paragraphs_of
from AgentReact.writers.guided.fidelity import is_faithful, keeps_the_facts
from AgentReact.writers.requests import Change, Revision
from AgentReact.writers.revising import reworded
from RAG.language.names import is_common, is_english, language_of
from RAG.language.negation import rejected_terms
from RAG.language.terms import terms
from RAG.language.text import capitalised, clip, fold, words
from RAG.workspace.progress import Progress

NO_THINKING = "/no_think"  # the switch of SmolLM and Qwen; other models pass over it
LONGEST_NOTE = 400  # characters
HAS_A_SUBJECT = re.compile(
    r"(?:j'|je |nous |ils? |elles? |l'|les? |la |ce|c'|mon |ma |mes |son |sa |ses |\w+ (?:a|m'a|est) )"
)
IS_UNTIDY = re.compile(r"\b(?:on|ca|du coup|par contre)\b|\b(?:ai|a|as|avons) \w+er\b|[+=→]")
LABEL = re.compile(r"[^\W\d]+ : (?=\w\S*(?: \S+){5})")
UNELIDED = re.compile(r"(?i)\b(?:je|le|la|de|ne|que|se) [aeéiou]")
SENTENCES_FOR_A_TITLE, MOST_WORDS_OF_A_TITLE, PARAGRAPHS_TRIED = 8, 10, 4
LEAST_COVERED = 0.5  # the share of a group's paragraphs that its title must touch
LEAST_CLOSENESS_OF_A_TITLE, LEAST_CLOSENESS_OF_A_TRANSLATION = 0.35, 0.75


@cache
def _opening(job: str) -> list[AnyMessage]:
    table = tomllib.loads((FOLDER / "jobs.toml").read_text(encoding="utf-8"))[job]
    examples = [turn for asked, answer in table["examples"] for turn in (HumanMessage(asked), AIMessage(answer))]
    return [SystemMessage(f"{table['rules']} {NO_THINKING}"), *examples]


def _needs_work(text: str) -> bool:
    """A sentence that is already one would cost seconds, and could only be made worse."""
    folded = fold(text)
    is_misspelt = any(word.islower() and not is_common(word) for word in re.findall(r"[^\W\d_]{4,}", text))
    return len(text) <= LONGEST_NOTE and bool(
        is_misspelt or IS_UNTIDY.search(folded) or not HAS_A_SUBJECT.match(folded)
    )


class Jobs:
    """It asks each question once in a run, and remembers which answers were used."""

    def __init__(self, model: ChatClient) -> None:
        self._model = model
        self._answers: dict[tuple[str, str], str] = {}
        self.used: set[str] = set()  # the answers that were let into the report

    def __call__(self, job: str, text: str, most_tokens: int) -> str:
        if (job, text) not in self._answers:
            options = {"temperature": 0, "max_tokens": most_tokens}
            try:
                reply = self._model.complete([*_opening(job), HumanMessage(text)], attempts=1, options=options)
            except (UnusableReply, ContextOverflow):
                reply = AIMessage("")
            self._answers[job, text] = "" if is_cut(reply) else " ".join(reply.text.split())
        return self._answers[job, text]


class ModelEditor(Editor):
    def __init__(self, snapshot: Snapshot, ask: Jobs, progress: Progress) -> None:
        super().__init__(snapshot)
        self._ask, self._progress, self._topics = ask, progress, snapshot.notes.topics
        self._people = {word for one in self._topics.names if one.kind == "person" for word in words(one.name)}
        self._translates = self._topics.english != (snapshot.language == "en")

    def _used(self, answer: str) -> str:
        self._ask.used.add(answer)
        return answer

    def mended(self, text: str) -> str:
        if self._topics.english or text.endswith(":") or language_of(text) == "en" or not _needs_work(text):
            return text
        if label := LABEL.match(text):  # The model would drop it, or make a verb of it.
            rest = self.mended(capitalised(text[label.end() :]))
            is_a_name = words(rest)[0] in self._topics.name_words or rest[1:2].isupper()
            return label[0] + (rest if is_a_name else rest[0].lower() + rest[1:]) if rest in self._ask.used else text
        edit = self._ask("sentence", text, len(text) // 2 + 20)
        is_well_formed = edit.endswith((".", "!", ")", "»")) and not UNELIDED.search(edit)
        is_true = edit != text and is_faithful(text, edit, self._people, self._topics.name_words)
        return self._used(capitalised(edit)) if is_well_formed and is_true else text

    def sentence(self, text: str) -> str:
        written = (self.translated(text, self.snapshot.language) or text) if self._translates else self.mended(text)
        self._progress.stream(f"{written} ")
        return written

    def heading(self, text: str) -> str:
        return (self._translates and self.translated(text, self.snapshot.language)) or text

    def _suits(self, title: str, sentences: list[Sentence]) -> bool:
        """It may open with one common word of its own, such as `Analyse`. The rest must run through the notes."""
        noted = [terms(one.text) for one in paragraphs_of(sentences)]
        first, _, rest = title.partition(" ")
        subject = terms(rest) if is_common(first) and not any(terms(first) <= one for one in noted) else terms(title)
        is_a_title = 2 <= len(title.split()) <= MOST_WORDS_OF_A_TITLE and not re.search(r"[|#\[\]<>\d]", title)
        given_up = frozenset().union(*(rejected_terms(one.text, firmly=True) for one in sentences))
        if not (is_a_title and subject) or subject & given_up or self._people & set(words(title)):
            return False
        recurs = all(sum(term in one for one in noted) >= min(2, len(noted)) for term in subject)
        covers = sum(bool(subject & one) for one in noted) >= LEAST_COVERED * len(noted)
        closeness = self.snapshot.allocator.encoders.similarities(title, [one.text for one in sentences])
        return recurs and covers and max(closeness) >= LEAST_CLOSENESS_OF_A_TITLE

    def _asked_title(self, sentences: list[Sentence], taken: list[str]) -> str:
        frequent = key_phrases(paragraphs_of(sentences), self.snapshot, 4)
        vectors = self.snapshot.allocator.encoders.vectors([one.text for one in sentences])
        central = sorted((-vectors @ vectors.mean(axis=0)).argsort(kind="stable")[:SENTENCES_FOR_A_TITLE])
        shown = [f"- {clip(sentences[index].text, 150)}" for index in central]
        title = self._ask("title", "\n".join([*shown, f"Mots fréquents : {', '.join(frequent)}"]), 30).strip("*. ")
        title = re.sub(r'^[«"] ?([^«»"]+?)\.? ?[»"]$', r"\1", title)
        return self._used(capitalised(title)) if self._suits(title, sentences) and not repeats(title, taken) else ""

    def title(self, sentences: list[Sentence], taken: list[str]) -> str:
        own = (sentences and self._asked_title(sentences, taken)) or super().title(sentences, taken)
        return own and self.heading(own)

    def subtitle(self, sentences: list[Sentence], taken: list[str]) -> str:
        """With no one subject, name the two richest paragraphs: the model titles one far better than many."""
        if whole := self._asked_title(sentences, taken):
            return self.heading(whole)
        groups = [[one for one in sentences if one.paragraph is each] for each in paragraphs_of(sentences)]
        named: dict[int, str] = {}
        for at in sorted(range(len(groups)), key=lambda at: -sum(one.worth for one in groups[at]))[:PARAGRAPHS_TRIED]:
            if len(named) < 2 and (title := self._asked_title(groups[at], [*taken, *named.values()])):
                named[at] = title
        own = " ; ".join(named[at] for at in sorted(named)) or super().title(sentences, taken)
        return own and self.heading(own)

    def in_english(self, text: str) -> str:
        return self.translated(text, "en")

    def translated(self, text: str, language: str) -> str:
        if language_of(text) == language:
            return text
        translation = self._ask(f"into_{language}", text, len(text) // 2 + 20)
        is_in_it = translation != text and (
            is_english(translation) == (language == "en") or not language_of(translation)
        )
        if not translation or not is_in_it or not keeps_the_facts(text, translation, self._topics.name_words):
            return ""
        (closeness,) = self.snapshot.allocator.encoders.similarities(text, [translation])
        return self._used(translation) if closeness >= LEAST_CLOSENESS_OF_A_TRANSLATION else ""


class SmallPen(PlainDrafter):
    needs_watching = True
    abilities = "Avec ce petit modèle, je comprends : « corrige la partie 3 », « traduis la partie 3 », {requests}."

    def __init__(self, model: ChatClient, progress: Progress) -> None:
        self._model, self._jobs, self._progress = model, Jobs(model), progress

    @property
    def name(self) -> str:
        return self._model.name

    def editor(self, snapshot: Snapshot) -> ModelEditor:
        return ModelEditor(snapshot, self._jobs, self._progress)

    def revised(self, revision: Revision, snapshot: Snapshot) -> str:
        editor = self.editor(snapshot)
        if revision.change is Change.TRANSLATE:
            language = "fr" if re.search(r"francais|french", fold(revision.instruction)) else "en"
            return reworded(revision.text, lambda text: editor.translated(text, language) or text, headings_too=True)
        if revision.change is Change.POLISH:
            return reworded(revision.text, editor.mended)
        return super().revised(revision, snapshot)

    def caveat(self, snapshot: Snapshot) -> str:
        if not self._jobs.used:
            return "Cette fois, le modèle n'a rien apporté de sûr : ce sont vos propres phrases, à relire et à lier."
        return (
            "Un modèle de cette taille se trompe quand il rédige librement. Il a donc seulement titré les parties et "
            "mis vos notes en phrases, sans mot nouveau ; dans le doute, votre phrase est restée. Relisez et liez-les."
        )
