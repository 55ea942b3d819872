"""The drafter that needs no language model: it builds a draft from the student's own sentences."""

from AgentReact.evidence.coverage import unused_answers
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.plan.sections import Plan
from AgentReact.report.store import EXTRACTIVE
from AgentReact.report.titles import title_key
from AgentReact.tools.mending import Fix
from AgentReact.writers.extractive.composing import Composer, with_answers
from AgentReact.writers.extractive.planning import make_plan, stated_problem
from AgentReact.writers.extractive.selection import select, unused_excerpts
from AgentReact.writers.orders import Action, Order, ProposedPlan
from AgentReact.writers.revising import Revision, RevisionKind, shortened

SETUP = "Pour un texte vraiment rédigé, choisissez un modèle avec « rapport setup »."
DRAFT = f"C'est un brouillon fait de vos propres phrases, regroupées par sujet : relisez-le et liez-les. {SETUP}"
UNTRANSLATED = "Sans modèle de langue, je ne peux pas traduire : vos phrases restent dans la langue de vos notes."


def _revised(revision: Revision, snapshot: Snapshot) -> str:
    if revision.change is RevisionKind.SHORTEN:
        return shortened(revision.text)
    if revision.change is RevisionKind.ADD_ANSWERS:
        title = title_key(snapshot.report.require(revision.title).title)
        answers = [
            (section, answer) for section, answer in unused_answers(snapshot) if title_key(section.title) == title
        ]
        return with_answers(revision.text, answers, snapshot)
    if revision.change is RevisionKind.EXPAND:
        return "\n\n".join([revision.text, *Composer(snapshot).prose(unused_excerpts(revision, snapshot))])
    return revision.text


class PlainDrafter:
    """Plans and writes by selecting sentences of the notes. See `Drafter` for what each method must do."""

    name = EXTRACTIVE
    most_returns = 0  # It would only write the same again.
    takes_any_instruction = False
    is_by_hand = False
    abilities = f"Sans modèle de langue, je ne comprends que {{phrases}}. {SETUP}"

    def understand(self, message: str, snapshot: Snapshot) -> Order:
        return Order(action=Action.SEARCH if message.endswith("?") else Action.UNKNOWN)

    def plan(self, snapshot: Snapshot, wishes: str, is_another: bool) -> ProposedPlan:
        """Make the one plan that the notes give. It differs from the last only if the school's outline has changed."""
        imposed = set(map(title_key, snapshot.notes.stage.rapport.plan_impose))
        is_outdated = snapshot.plan and not imposed <= {title_key(section.title) for section in snapshot.plan}
        plan = make_plan(snapshot) if is_outdated or not is_another else []
        return ProposedPlan(plan, stated_problem(snapshot))

    def write(self, sections: Plan, snapshot: Snapshot, wishes: str) -> dict[str, str]:
        section = sections[0]
        return {section.title: Composer(snapshot).section(section, select(snapshot).get(section.title, []))}

    def revise(self, revisions: list[Revision], snapshot: Snapshot) -> dict[str, str]:
        return {revision.title: _revised(revision, snapshot) for revision in revisions}

    def mend(self, faults: dict[str, str], snapshot: Snapshot) -> dict[str, list[Fix]]:
        return {}

    def caveat(self, snapshot: Snapshot) -> str:
        is_in_the_notes_language = snapshot.notes.topics.english == (snapshot.language == "en")
        return DRAFT if is_in_the_notes_language else f"{DRAFT} {UNTRANSLATED}"
