"""The facts of `stage.toml` that the student fills in: the cover, the voice, the length and what is confidential."""

from AgentReact.interview.stage_fields import OPENING_FIELDS, SCHOOL_FIELDS, StageField, stored_value, suggestion_for
from AgentReact.session.questions import FillForm
from AgentReact.session.reading import read_weeks
from AgentReact.session.session import Session
from RAG.privacy.terms import listed_terms
from RAG.workspace.stage import Stage, read_stage, update_stage

ALL_FIELDS = OPENING_FIELDS + SCHOOL_FIELDS
CONFIDENTIAL_FIELDS = [field for field in ALL_FIELDS if field.table == "confidentialite"]


def _is_set(field: StageField, stage: Stage) -> bool:
    return bool(getattr(stage, field.table).has(field.key))


def field_values(session: Session, fields: list[StageField]) -> dict[str, str]:
    """Return each field's value by its label or, if it has none yet, what the notes seem to say."""
    stage, journal, values = read_stage(session.workspace.stage), read_weeks(session), {}
    for field in fields:
        value = (
            getattr(getattr(stage, field.table), field.key) if _is_set(field, stage) else suggestion_for(field, journal)
        )
        values[field.text] = (
            " ; ".join(value) if isinstance(value, list) else str(value or "").replace("feminin", "féminin")
        )
    return values


def save_fields(session: Session, answers: dict[str, str]) -> None:
    """Keep the answers, by label. An empty one is kept too, so that it is not asked again."""
    for field in (field for field in ALL_FIELDS if field.text in answers):
        update_stage(session.workspace.stage, field.table, field.key, stored_value(field, answers[field.text].strip()))


def ask_for_fields(session: Session, fields: list[StageField], title: str, again: bool = False) -> None:
    """Ask for those that `stage.toml` lacks or, `again`, for all."""
    stage = read_stage(session.workspace.stage)
    if missing := [field for field in fields if again or not _is_set(field, stage)]:
        if (answers := session.front_end.ask(FillForm(title, field_values(session, missing)))) is None:
            raise KeyboardInterrupt
        save_fields(session, answers)


def set_who_writes(session: Session, student_writes: bool) -> None:
    update_stage(session.workspace.stage, "rapport", "redaction", "etudiant" if student_writes else "modele")


def added_tables(session: Session) -> dict[str, bool]:
    return read_stage(session.workspace.stage).added_tables


def set_added_tables(session: Session, wanted: list[str]) -> None:
    for name, is_added in added_tables(session).items():
        if is_added != (name in wanted):
            update_stage(session.workspace.stage, "export", name, not is_added)


def set_hidden_people(session: Session, typed: str) -> None:
    update_stage(session.workspace.stage, "confidentialite", "personnes", listed_terms(typed))
