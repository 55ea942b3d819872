"""The writer that needs no language model: it builds a draft from the student's own sentences."""

import re
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage

from AgentReact.agent.briefing import Turn
from AgentReact.check import Checked
from AgentReact.evidence.snapshot import Desk
from AgentReact.models.replies import new_call_id
from AgentReact.prompts.skills import PLAN_SKILL
from AgentReact.report.kinds import title_key
from AgentReact.report.store import EXTRACTIVE
from AgentReact.state import is_from_student
from AgentReact.writers.extractive.composing import Composer
from AgentReact.writers.extractive.phrases import Phrases
from AgentReact.writers.extractive.planning import make_plan
from AgentReact.writers.extractive.requests import understand
from AgentReact.writers.extractive.selection import Selection
from AgentReact.writers.extractive.sentences import digest_of
from RAG.language.names import is_english
from RAG.language.text import STOP_WORDS, clip, fold, stems
from RAG.weeks.journal import Week

SETUP = "Pour un texte vraiment rédigé, branchez un modèle avec « rapport setup »."
HELP = (
    "Sans modèle de langue, je comprends : « rédige mon rapport », « raccourcis la partie 3 », « supprime la "
    "partie 2 », "
    f"« déplace la partie 4 avant la partie 2 », « lis la partie 1 », et les questions sur vos notes. {SETUP}"
)
DRAFT = (
    "C'est un brouillon fait de vos propres phrases, choisies et regroupées par sujet : relisez-le et "
    f"liez-les. {SETUP}"
)
UNTRANSLATED = "Sans modèle de langue, je ne peux pas traduire : vos phrases restent dans la langue de vos notes."


def _call(name: str, /, **arguments: Any) -> AIMessage:
    return AIMessage("", tool_calls=[ToolCall(name=name, args=arguments, id=new_call_id())])


class ExtractiveWriter:
    name = EXTRACTIVE
    concurrency = 1
    token_scale = 0.01  # It reads no request, so no window limits it.

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._phrases = Phrases(desk.language)
        self._selection: tuple[object, Selection] | None = None

    def next_step(self, turn: Turn) -> AIMessage:
        messages = turn.state["messages"]
        start = max(index for index, message in enumerate(messages) if is_from_student(message))
        results = [message for message in messages[start:] if isinstance(message, ToolMessage)]
        if turn.request.reminded:
            return AIMessage("Ce qui n'a pas trouvé place dans le brouillon est listé ci-dessous.")
        wish = "write" if turn.request.added_parts else understand(turn.request.text, self._desk.report.read())
        if wish == "write":
            return self._write(turn, results)
        if results:
            return AIMessage(_told(results[-1]))
        if isinstance(wish, tuple):
            return _call(wish[0], **wish[1])
        return AIMessage(
            ("Je ne sais pas faire cela, ou je ne trouve pas cette partie (voir /plan). " if wish == "cannot" else "")
            + HELP
        )

    def _write(self, turn: Turn, results: list[ToolMessage]) -> AIMessage:
        desk, request = self._desk, turn.request
        failed = results and results[-1].response_metadata["outcome"] == "error"
        if failed:
            return AIMessage(results[-1].text)
        if not desk.plan:
            if "propose_plan" in request.declined:
                return AIMessage(
                    "Sans modèle, je n'ai que ce plan à proposer : redemandez-le, puis adaptez-le avec « m »."
                )
            if not results:
                return _call("get_skill", name=PLAN_SKILL)
            plan = make_plan(desk, self._phrases)
            return _call(
                "propose_plan",
                sections=[{"title": one.title, "weeks": one.weeks, "subjects": one.subjects} for one in plan],
            )
        if section := next((one for one in desk.remaining if title_key(one.title) not in request.declined), None):
            content = Composer(desk, self._phrases).section(section, self._selected().excerpts.get(section.title, []))
            return _call("append_part_to_report", title=section.title, content=content)
        left = ", ".join(f"« {section.title} »" for section in desk.remaining)
        lines = [f"Il reste à écrire : {left}." if left else "Toutes les parties du plan sont écrites.", DRAFT]
        is_foreign = is_english(" ".join(one.text for one in desk.notes.paragraphs[:200])) != (desk.language == "en")
        return AIMessage(" ".join(lines + [UNTRANSLATED] * is_foreign))

    def _selected(self) -> Selection:
        state = (self._desk.plan, self._desk.material)
        if not self._selection or self._selection[0] != state:
            self._selection = state, Selection(self._desk, self._desk.plan)
        return self._selection[1]

    def prepare(self, week: Week, messages: list[AnyMessage], tools: list[dict[str, Any]]) -> AIMessage:
        return _call("write_week_summary", summary=digest_of(week, self._desk.notes))

    def condense(self, text: str, words: int) -> str:
        return clip(" ".join(line for line in text.split("\n") if line.startswith("Étudiant")) or text, 6 * words)

    def rephrase(self, tried: list[str]) -> str:
        """First the query's meaningful words, then those of them that the notes have."""
        meaningful = [word for word in re.findall(r"[\w.+#-]+", tried[0]) if fold(word) not in STOP_WORDS]
        known = [word for word in meaningful if any(map(self._desk.notes.index.catalogue.holders, stems(word)))]
        return next((query for query in map(" ".join, (meaningful, known)) if query not in tried), "")

    def judge(self, checked: Checked) -> Checked:
        return checked


def _told(result: ToolMessage) -> str:
    """A tool's result, for the student."""
    outcome = result.response_metadata["outcome"]
    if outcome in ("done", "error"):
        return re.sub(r"</?donnees>\n?| N'invente rien\.", "", result.text).strip()
    return "C'est fait ; /undo l'annule." if outcome in ("accepted", "modified") else "Rien n'a changé."
