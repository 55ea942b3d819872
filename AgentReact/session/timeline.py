"""Settling the weeks: a model reads the doubtful places again, then the student confirms or corrects."""

from dataclasses import replace

from AgentReact.session.questions import ReviewTimeline, TimelineCorrection
from AgentReact.session.reading import read_weeks
from AgentReact.session.session import Session
from RAG.language.text import fold
from RAG.sources.roles import FileRole
from RAG.weeks.corrections import Review, is_a_correction
from RAG.weeks.journal import Journal
from RAG.weeks.places import Place
from RAG.workspace.errors import BadInput
from RAG.workspace.files import read_json, write_json
from RAG.workspace.stage import read_stage, update_stage


def _stored(session: Session) -> Review:
    return read_json(session.workspace.review, Review)


def have_doubts_read_again(session: Session) -> None:
    """Give each doubt to a capable model, once. It is not worth an exchange by hand: the student sees them next."""
    review, notes = _stored(session), session.notes()
    is_new = any(
        doubt.key not in review.asked and doubt.place.key not in review.starts | review.roles
        for doubt in notes.journal.doubts
    )
    if is_new and session.has_a_capable_model and not session.model.is_by_hand:
        from AgentReact.interview.second_reader import read_again

        write_json(session.workspace.review, read_again(session.model, notes, review))
        left = [doubt.key for doubt in session.notes().journal.doubts]  # Its own reading is not sent back to it.
        write_json(session.workspace.review, replace(review := _stored(session), asked=[*review.asked, *left]))


def places_of_week(journal: Journal, week: int) -> list[Place]:
    """List where each of a week's entries starts. Those that follow a title go with it."""
    entries = (entry for entry in journal.entries if week in entry.weeks and not entry.is_history)
    return [journal.place_of(entry) for entry in entries if not entry.inherited]


def correct_timeline(session: Session, correction: TimelineCorrection) -> None:
    """Write a correction to `stage.toml`, where it holds when notes are added."""
    value, path = fold(correction.value).strip(), session.workspace.stage
    choices = read_stage(path).notes
    if value in list(FileRole):
        roles = {place.source: value for place in correction.places}
        update_stage(path, "notes", "roles", choices.roles | roles)
    elif is_a_correction(value):
        rules = {place.rule: int(value) if value.isdecimal() else value for place in correction.places}
        update_stage(
            path,
            "notes",
            "semaines",
            {rule: one for rule, one in choices.semaines.items() if rule not in rules} | rules,
        )
    else:
        raise BadInput(f"« {correction.value} » n'est ni un numéro de semaine, ni une date, ni un rôle.")


def confirm_timeline(session: Session, only: str = "") -> None:
    """Take the reading as right, wherever it is in doubt or `only` at the doubt of that key."""
    review = _stored(session)
    seen = [doubt.key for doubt in read_weeks(session).doubts if only in ("", doubt.key)]
    write_json(session.workspace.review, replace(review, confirmed=[*(review.confirmed or []), *seen]))


def review_timeline(session: Session) -> None:
    """Show the timeline, again after each correction, until the student confirms it."""
    with session.locked():
        while correction := session.front_end.ask(ReviewTimeline(read_weeks(session))):
            try:
                correct_timeline(session, correction)
            except BadInput as error:
                session.notice(str(error))
        confirm_timeline(session)


def settle_timeline(session: Session) -> None:
    """Have the weeks confirmed before the first plan, and again when new notes raise a doubt."""
    have_doubts_read_again(session)
    doubts = session.notes().journal.doubts
    is_first = _stored(session).confirmed is None and not session.workspace.report.exists()
    if session.is_attended and (is_first or doubts):
        review_timeline(session)
        return
    for doubt in doubts:
        session.notice(doubt.message)
