"""What the page's forms send, and the answer that it makes to each kind of question."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from AgentReact.report.plan.sections import Plan, parse_plan, plan_text
from AgentReact.session import questions
from AgentReact.session.questions import Decision
from RAG.workspace.errors import BadInput

Item = TypeVar("Item")


class Form:
    """The values of a form or of a query, by name."""

    def __init__(self, values: dict[str, list[str]]) -> None:
        self._values = values

    def all(self, name: str) -> list[str]:
        return [value.replace("\r\n", "\n") for value in self._values.get(name, [])]

    def __getitem__(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def number(self, name: str) -> int:
        return int(self[name]) if self[name].isdecimal() and len(self[name]) < 9 else 0

    def picked(self, items: list[Item]) -> list[Item]:
        """Return the items whose boxes are ticked."""
        return [item for index, item in enumerate(items) if str(index) in self.all("pick")]

    def labelled(self) -> dict[str, str]:
        return dict(zip(self.all("label"), self.all("value"), strict=False))


def edited_plan(form: Form) -> Plan:
    """Read the plan's rows. A row that was renamed takes in the written part of its old name."""
    plan = []
    for line, title, words in zip(form.all("section"), form.all("title"), form.all("words"), strict=False):
        if title := " ".join(title.replace("|", " ").split()):
            (old,) = parse_plan(line or title)
            takes = old.takes or ((old.title,) if old.title != title and form["is_written"] else ())
            length = int(words) if words.isdecimal() and len(words) < 6 else 0
            plan.append(old.model_copy(update={"title": title, "words": length, "takes": takes}))
    return plan


def _decision(approval: questions.Approval, form: Form) -> Decision:
    choice = form["choice"]
    if approval.is_a_plan and choice == "accept":
        plan, problem = edited_plan(form), " ".join(form["problem"].split())
        text = plan_text(plan, problem)
        return Decision("accept") if text.strip() == approval.payload.text.strip() else Decision("modify", text)
    if choice.startswith("confirm:"):
        return Decision("confirm", choice.removeprefix("confirm:"))
    if choice not in ("accept", "accept_the_rest", "refuse", "modify"):
        raise BadInput("Choisissez d'accepter, de refuser ou de modifier.")
    return Decision(cast(Any, choice), form["reason" if choice == "refuse" else "text"])


def _paste_answer(question: questions.Paste, form: Form) -> questions.PasteAnswer:
    if form["choice"] in ("new_chat", "shorter", "skip"):
        return questions.PasteAnswer(cast(Any, form["choice"]))
    if question.outgoing.piece == question.outgoing.pieces and not form["text"].strip():
        raise BadInput("Copiez d'abord la réponse de votre chat, puis collez-la dans le cadre.")
    return questions.PasteAnswer("next", form["text"])


def _is_yes(_: object, form: Form) -> bool:
    return form["choice"] == "yes"


def _kept_text(question: questions.ResolveConflict, form: Form) -> str:
    return question.conflict.ours if form["choice"] == "ours" else form["text"].strip()


ANSWERS: dict[type, Callable[[Any, Form], Any]] = {
    questions.Confirm: _is_yes,
    questions.ApproveImport: _is_yes,
    questions.FillIn: lambda _, form: form["text"].strip(),
    questions.OpenQuestion: lambda _, form: {"stop": None, "skip": ""}.get(form["choice"], form["text"]),
    questions.InterviewTurn: lambda _, form: None,
    questions.FillForm: lambda _, form: form.labelled(),
    questions.Choose: lambda question, form: min(form.number("choice"), len(question.labels) - 1),
    questions.PickAuthors: lambda question, form: form.picked(question.authors),
    questions.PickRules: lambda question, form: form.picked(question.rules),
    questions.PickPictures: lambda question, form: form.picked(question.paths) if form["choice"] == "yes" else [],
    questions.PickTrackedChanges: lambda question, form: form.picked(question.changes),
    questions.ReviewTimeline: lambda _, form: None,  # Its corrections are made as they are at any time.
    questions.Approval: _decision,
    questions.Paste: _paste_answer,
    questions.ResolveConflict: _kept_text,
    questions.UseForeignFile: lambda _, form: form["choice"] if form["choice"] in ("replace", "add") else "refuse",
}
