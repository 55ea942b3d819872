"""The reader of the whole report: a capable model that marks it once, and says what would gain the most."""

from pydantic import BaseModel

from AgentReact.check.form import unmentioned
from AgentReact.evidence.coverage import Gaps, unused_weeks
from AgentReact.evidence.material import intentions, report_so_far, sources_and_report
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.client import ChatClient
from AgentReact.models.jobs import Job
from AgentReact.prompts.templates import data_in, prompt, style
from AgentReact.report.pages import Pages

MOST_REMARKS = 10


class Remark(BaseModel):
    """What the examiner holds against a part, with the edit that mends it or the question that would."""

    part: str
    remark: str
    old: str = ""
    new: str = ""
    question: str = ""


class Examiner:
    def __init__(self, model: ChatClient) -> None:
        self._model = model
        self.last_read = ""  # the sources and the report, as they opened its last request

    def remarks(self, snapshot: Snapshot, pages: Pages) -> list[Remark]:
        """Return the best remarks first. Where the sources do not fit beside the report, it is read alone."""
        window = self._model.window

        def sources() -> str:
            return sources_and_report(snapshot, window.whole_room)

        def material() -> str:
            alone = [] if sources() else [data_in(report_so_far(snapshot))]
            length = f"Longueur : {pages}."
            unused = Gaps(unused_weeks(snapshot.report, snapshot.corpus), []).lines()
            form = [f"« {remark.sentence} » : {remark.fault.message}" for remark in unmentioned(snapshot.report)]
            return "\n".join([*intentions(snapshot), length, *unused, *form, *alone])

        if len(material()) > window.text_room:
            self._model.progress.notice("Le rapport dépasse la fenêtre du modèle : il n'est pas relu d'un seul tenant.")
            return []
        self._model.progress.notice("Relecture du rapport entier, comme le ferait un examinateur…", "dim")
        rules = style(snapshot.language)
        remarks = self._model.ask_for(
            list[Remark],
            "examiner",
            material,
            sources,
            Job(is_a_check=True),
            count=MOST_REMARKS,
            style=rules,
            grid=prompt("grid"),
        )
        self.last_read = sources()
        return (remarks or [])[:MOST_REMARKS]
