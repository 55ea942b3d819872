"""The writer that needs no language model: it builds a draft from the student's own sentences."""

from langchain_core.messages import AIMessage, AnyMessage

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.messages import APPLIED, Outcome, last_request, outcome_of
from AgentReact.prompts import data_in
from AgentReact.report.store import EXTRACTIVE
from AgentReact.report.titles import title_key
from AgentReact.tools.parts import append_part_to_report
from AgentReact.tools.plan import propose_plan
from AgentReact.writers.base import Turn
from AgentReact.writers.extractive.composing import Composer
from AgentReact.writers.extractive.planning import make_plan
from AgentReact.writers.extractive.requests import Wish, understand
from AgentReact.writers.extractive.selection import select
from RAG.language.names import is_english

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
CANNOT = "Je ne sais pas faire cela, ou je ne trouve pas cette partie (voir /plan)."


def _told(result: AnyMessage) -> str:
    """Say a tool's result to the student."""
    if outcome_of(result) in (Outcome.DONE, Outcome.ERROR):
        return data_in(result.text).strip()
    return "C'est fait ; /undo l'annule." if outcome_of(result) in APPLIED else "Rien n'a changé."


def _last_word(now: Snapshot) -> str:
    left = ", ".join(f"« {section.title} »" for section in now.remaining)
    text = f"Il reste à écrire : {left}. {DRAFT}" if left else f"Toutes les parties du plan sont écrites. {DRAFT}"
    notes_are_english = is_english(" ".join(one.text for one in now.notes.paragraphs[:200]))
    return text if notes_are_english == (now.language == "en") else f"{text} {UNTRANSLATED}"


class ExtractiveWriter:
    name = EXTRACTIVE

    def request_size(self, turn: Turn) -> int:
        return 0  # It sends nothing.

    def next_step(self, turn: Turn) -> AIMessage:
        results = [message for message in turn.history[last_request(turn.history) :] if outcome_of(message)]
        if turn.was_told_of_gaps:
            return AIMessage("Ce qui n'a pas trouvé place dans le brouillon est listé ci-dessous.")
        wish = Wish.WRITE if turn.has_added_parts else understand(turn.wish, turn.now.report)
        if results and (wish is not Wish.WRITE or outcome_of(results[-1]) is Outcome.ERROR):
            return AIMessage(_told(results[-1]))
        if not isinstance(wish, Wish):
            return AIMessage("", tool_calls=[wish])
        if wish is Wish.WRITE:
            return self._write(turn.now, turn.declined)
        return AIMessage(f"{CANNOT} {HELP}" if wish is Wish.REWRITE else HELP)

    def _write(self, now: Snapshot, declined: tuple[str, ...]) -> AIMessage:
        if not now.plan:
            if propose_plan.name in declined:
                return AIMessage(
                    "Sans modèle, je n'ai que ce plan à proposer : redemandez-le, puis adaptez-le avec « m »."
                )
            sections = [section.model_dump(mode="json", exclude={"words"}) for section in make_plan(now)]
            return AIMessage("", tool_calls=[propose_plan.called_with(sections=sections)])
        if section := next((one for one in now.remaining if title_key(one.title) not in declined), None):
            content = Composer(now).section(section, select(now).get(section.title, []))
            return AIMessage("", tool_calls=[append_part_to_report.called_with(title=section.title, content=content)])
        return AIMessage(_last_word(now))
