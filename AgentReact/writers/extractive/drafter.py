"""The pen that needs no language model: it builds a draft from the student's own sentences."""

from AgentReact.evidence.coverage import unused_answers
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.plan.sections import Plan
from AgentReact.report.store import EXTRACTIVE
from AgentReact.report.titles import title_key
from AgentReact.tools.mending import Fix
from AgentReact.writers.extractive.composing import Composer, with_answers
from AgentReact.writers.extractive.editor import Editor
from AgentReact.writers.extractive.planning import make_plan, stated_problem
from AgentReact.writers.extractive.selection import select, unused
from AgentReact.writers.requests import Change, Revision
from AgentReact.writers.revising import shortened

SETUP = "Pour un texte vraiment rédigé, choisissez un modèle avec « rapport setup » : l'un tourne sur cet ordinateur."
DRAFT = f"C'est un brouillon fait de vos propres phrases, regroupées par sujet : relisez-le et liez-les. {SETUP}"
UNTRANSLATED = "Sans modèle de langue, je ne peux pas traduire : vos phrases restent dans la langue de vos notes."


class PlainDrafter:
    most_returns = 0  # It would only write the same again.
    takes_any_instruction = False
    needs_watching = False
    abilities = f"Sans modèle de langue, je comprends : {{requests}}. {SETUP}"

    @property
    def name(self) -> str:
        return EXTRACTIVE

    def editor(self, snapshot: Snapshot) -> Editor:
        return Editor(snapshot)

    def plan(self, snapshot: Snapshot, wishes: str, is_another: bool) -> tuple[Plan, str]:
        """The student may have given another outline since the plan was made."""
        imposed = {title_key(title) for title in snapshot.notes.stage.rapport.plan_impose}
        is_outdated = snapshot.plan and not imposed <= {title_key(section.title) for section in snapshot.plan}
        return [] if is_another and not is_outdated else make_plan(snapshot, self.editor(snapshot)), stated_problem(
            snapshot
        )

    def write(self, sections: Plan, snapshot: Snapshot, wishes: str) -> dict[str, str]:
        section = sections[0]
        return {
            section.title: Composer(snapshot, self.editor(snapshot)).section(
                section, select(snapshot).get(section.title, [])
            )
        }

    def revised(self, revision: Revision, snapshot: Snapshot) -> str:
        if revision.change is Change.SHORTEN:
            return shortened(revision.text)
        if revision.change is Change.ANSWERS:
            title = title_key(snapshot.report.require(revision.title).title)
            return with_answers(
                revision.text, [one for one in unused_answers(snapshot) if title_key(one[0].title) == title], snapshot
            )
        if revision.change is Change.EXPAND:
            return "\n\n".join(
                [revision.text, *Composer(snapshot, self.editor(snapshot)).prose(unused(revision, snapshot))]
            )
        return revision.text

    def revise(self, revisions: list[Revision], snapshot: Snapshot) -> dict[str, str]:
        return {revision.title: self.revised(revision, snapshot) for revision in revisions}

    def mend(self, faults: dict[str, str], snapshot: Snapshot) -> dict[str, list[Fix]]:
        return {}

    def caveat(self, snapshot: Snapshot) -> str:
        return DRAFT if snapshot.notes.topics.english == (snapshot.language == "en") else f"{DRAFT} {UNTRANSLATED}"
