"""The examiner's remarks on the student's own draft. Each is kept only with words that the draft and the notes have."""

import re
from dataclasses import replace

from pydantic import BaseModel

from AgentReact.evidence.material import sources_and_report
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.feedback.advice import LABELS, MOST_REMARKS, Advice, Kind
from AgentReact.feedback.passages import located
from AgentReact.models.client import ChatClient
from AgentReact.models.jobs import Job
from AgentReact.prompts.templates import as_data, prompt
from RAG.language.text import clip
from RAG.workspace.errors import RapportError

LONGEST_SOURCE = 300  # characters
QUOTATION = re.compile(r"«[^«»]*»|“[^“”]*”")
LEAST_SENTENCE = 9  # words of a quotation, with its marks
TOO_LONG = "Ce texte dépasse la fenêtre du modèle : donnez-le chapitre par chapitre, ou prenez un modèle plus grand."


class Remark(BaseModel):
    kind: str = "grille"
    passage: str = ""
    remark: str
    source: str = ""


class Reply(BaseModel):
    mended: list[int] = []
    remarks: list[Remark]


def _without_sentences_to_copy(remark: str, snapshot: Snapshot) -> str:
    """Blank each long quotation that is neither the draft's nor the notes': the model wrote it for the student."""

    def kept(quotation: re.Match[str]) -> str:
        text = quotation[0]
        is_found = (
            len(text.split()) < LEAST_SENTENCE or located(text, snapshot.report)[0] or snapshot.corpus.quoted(text)
        )
        return text if is_found else "« … »"

    return QUOTATION.sub(kept, remark.strip())


def _verified(remark: Remark, snapshot: Snapshot) -> Advice | None:
    """Return the remark at its place. One that rests on words which the notes lack is dropped."""
    passage, part = located(remark.passage, snapshot.report)
    kind: Kind = next((kind for kind in LABELS if kind == remark.kind), "grille")
    advice = Advice(kind, _without_sentences_to_copy(remark.remark, snapshot), passage, part, by="model")
    if kind not in ("notes", "contradiction"):
        return advice
    if not (statement := snapshot.corpus.quoted(remark.source)) or (kind == "contradiction" and not passage):
        return None
    words = statement.source.passage(remark.source) or statement.text
    return replace(advice, source=clip(" ".join(words.split()), LONGEST_SOURCE), week=statement.source.week)


def _sources(snapshot: Snapshot, model: ChatClient) -> str:
    """Give the notes and the draft or, where both do not fit, the draft alone."""
    if together := sources_and_report(snapshot, model.window.whole_room):
        return together
    if len(snapshot.report.text) > model.window.text_room:
        raise RapportError(TOO_LONG)
    model.progress.notice("Vos notes et ce texte dépassent ensemble la fenêtre du modèle : il lit le texte seul.")
    return prompt("material/report", report=as_data(snapshot.report.text))


def remarks_by_model(
    model: ChatClient, snapshot: Snapshot, earlier: list[Advice]
) -> tuple[list[Advice], list[Advice]] | None:
    """Read `snapshot.report` in one call. Return the new remarks and the earlier ones that are mended, or None."""
    listed = "\n".join(f"{number}. {advice.remark}" for number, advice in enumerate(earlier, 1))
    material = f"REMARQUES PRÉCÉDENTES\n{listed}" if earlier else "C'est la première lecture."
    job = Job(is_a_check=True, later_calls=1)
    reply = model.ask_for(
        Reply, "feedback", material, lambda: _sources(snapshot, model), job, count=MOST_REMARKS, grid=prompt("grid")
    )
    if reply is None:
        return None
    remarks = filter(None, (_verified(remark, snapshot) for remark in reply.remarks if remark.remark.strip()))
    return list(remarks), [advice for number, advice in enumerate(earlier, 1) if number in reply.mended]
