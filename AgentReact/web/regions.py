"""The regions of the page. Each is a template of the same name, with the values that a function here gathers.

The heavier parts of the session are imported when a region first needs them, so that the page opens at once.
"""

from collections.abc import Callable
from typing import Any

from AgentReact.report.plan.sections import parse_plan, problem_in
from AgentReact.report.slides import USUAL_MINUTES, Deck
from AgentReact.session import questions
from AgentReact.session.overview import current_exports, exported_files, own_journal
from AgentReact.web.desk import Desk
from AgentReact.web.forms import Form

Values = dict[str, Any]
Region = Callable[[Desk, Form], Values]
REGIONS: dict[str, Region] = {}
# These are asked in the conversation. The others need room, and stand at the top of the page.
SMALL_QUESTIONS = (questions.Confirm, questions.FillIn, questions.OpenQuestion, questions.Choose)


def region(gather: Region) -> Region:
    REGIONS[gather.__name__] = gather
    return gather


def proposal_in_the_report(desk: Desk) -> questions.Approval | None:
    question = desk.waiting.question if desk.waiting else None
    return question if isinstance(question, questions.Approval) and question.is_a_draft else None


@region
def conversation(desk: Desk, _: Form) -> Values:
    return {"files": current_exports(desk.session)}


@region
def prompt(desk: Desk, _: Form) -> Values:
    waiting = desk.waiting
    return {
        "waiting": waiting,
        "is_small": bool(waiting) and type(waiting and waiting.question) in SMALL_QUESTIONS,
        "is_in_the_report": bool(proposal_in_the_report(desk)),
    }


@region
def question(desk: Desk, _: Form) -> Values:
    waiting = desk.waiting
    if not waiting or type(waiting.question) in SMALL_QUESTIONS or proposal_in_the_report(desk):
        return {"waiting": None}
    values: Values = {"waiting": waiting}
    match waiting.question:
        case questions.Approval(is_a_plan=True, payload=payload):
            values |= {"plan": parse_plan(payload.text), "problem": problem_in(payload.text)}
        case questions.Approval(is_a_talk=True, payload=payload):
            values["slides"] = [slide for slide in Deck(payload.text).slides if slide.text]
        case questions.ReviewTimeline():
            values["journal"] = own_journal(desk.session)
    return values


@region
def notes(desk: Desk, _: Form) -> Values:
    is_asked = desk.waiting and isinstance(desk.waiting.question, questions.ReviewTimeline)
    return {"journal": own_journal(desk.session), "shows_the_weeks": not is_asked}


@region
def week(desk: Desk, form: Form) -> Values:
    journal, number = own_journal(desk.session), form.number("number")
    entries = (entry for entry in journal.entries if number in entry.weeks and not entry.is_history)
    places = [journal.places[entry.source][line.position] for entry in entries for line in entry.lines if line.text]
    return {"number": number, "places": places}


@region
def choices(desk: Desk, _: Form) -> Values:
    from AgentReact.session.stage_form import ALL_FIELDS, field_values

    session = desk.session
    if not own_journal(session).entries:
        return {"fields": {}}
    notes = session.notes()
    return {
        "fields": field_values(session, ALL_FIELDS),
        "masked": dict(notes.mask.masked),
        "stage": notes.stage,
        "roles": notes.journal.roles,
    }


@region
def interview(desk: Desk, _: Form) -> Values:
    from AgentReact.session.question_list import listed_questions
    from AgentReact.session.status import report_state

    session = desk.session
    listed = listed_questions(session)
    return {"listed": listed, "unused": report_state(session).unused_answers if listed and not desk.job else 0}


@region
def document(desk: Desk, _: Form) -> Values:
    from AgentReact.web.document import shown_parts

    notes = desk.session.notes()
    parts = shown_parts(desk.session, proposal_in_the_report(desk))
    return {
        "parts": parts,
        "waiting": desk.waiting,
        "has_notes": bool(notes.journal.entries),
        "student_writes": notes.stage.student_writes,
    }


@region
def plan(desk: Desk, _: Form) -> Values:
    from AgentReact.session.hand_edits import own_plan

    return {"plan": own_plan(desk.session), "problem": desk.session.notes().stage.rapport.problematique}


@region
def source(desk: Desk, form: Form) -> Values:
    from AgentReact.session.sentences import excerpts_for, find_sentence

    sentence = find_sentence(desk.session, form["key"])
    return {"sentence": sentence, "excerpts": excerpts_for(desk.session, sentence), "part": form["part"]}


@region
def gap(desk: Desk, form: Form) -> Values:
    return {"gap": form["gap"], "line": form.number("line")}


@region
def editor(desk: Desk, form: Form) -> Values:
    from AgentReact.session.hand_edits import own_report, own_slides, passage_to_edit
    from AgentReact.session.part_material import material_for

    session, values = desk.session, {"weeks": list(own_journal(desk.session).weeks), "title": form["title"]}
    figures = [] if form["of"] == "slides" else own_report(session).figures()
    values["figures"] = [figure.name for figure in figures if figure.name]
    if form["of"] == "proposal":
        waiting = desk.require_waiting(form.number("number"))
        text = waiting.question.payload.text if isinstance(waiting.question, questions.Approval) else ""
        return values | {"action": "answer", "text": text, "number": waiting.number}
    if form["of"] == "slides":
        return values | {"action": "edit_slides", "text": own_slides(session)}
    text, material = passage_to_edit(session, form["title"]), material_for(session, form["title"])
    return values | {"action": "edit_part", "text": text, "material": material}


@region
def gallery(desk: Desk, _: Form) -> Values:
    from AgentReact.session.describing import list_pictures
    from AgentReact.session.hand_edits import names_picture, own_report

    report = own_report(desk.session)
    figures = [(figure, part) for part in report.parts for figure in part.figures if figure.kind == "picture"]
    pictures = [
        (picture, next((placed for placed in figures if names_picture(placed[0].source, picture.path)), None))
        for picture in list_pictures(desk.session)
    ]
    return {"pictures": pictures, "parts": report.parts}


@region
def pages(desk: Desk, _: Form) -> Values:
    from AgentReact.session.previews import preview

    if not desk.session.snapshot().report.parts:
        return {"preview": None}
    return {"preview": preview(desk.session)}


@region
def leftovers(desk: Desk, _: Form) -> Values:
    from AgentReact.session.hand_edits import unread_parts
    from AgentReact.session.previews import preview
    from AgentReact.session.stage_form import added_tables
    from AgentReact.session.status import status

    session = desk.session
    if not session.snapshot().report.parts:
        return {"status": None}
    preview(session)  # The pages beside it are laid out once, for both.
    return {
        "status": status(session),
        "files": current_exports(session),
        "tables": added_tables(session),
        "unread": len(unread_parts(session)),
        "student_writes": session.notes().stage.student_writes,
    }


@region
def feedback(desk: Desk, _: Form) -> Values:
    from AgentReact.session.feedback import latest_reading

    session = desk.session
    return {"reading": latest_reading(session), "has_a_report": bool(session.snapshot().report.parts)}


@region
def tutor(desk: Desk, _: Form) -> Values:
    snapshot = desk.session.snapshot()
    return {"comments": snapshot.comments, "report": snapshot.report, "files": exported_files(desk.session)}


@region
def defence(desk: Desk, _: Form) -> Values:
    from AgentReact.session.previews import preview
    from AgentReact.session.status import outdated_slides

    session = desk.session
    snapshot = session.snapshot()
    values = {
        "has_a_report": bool(snapshot.report.parts),
        "minutes": snapshot.notes.stage.soutenance.minutes or USUAL_MINUTES,
    }
    if not snapshot.slides.strip():
        return values | {"preview": None}
    talk = {
        "preview": preview(session, of_slides=True),
        "deck": Deck(snapshot.slides),
        "outdated": outdated_slides(session),
    }
    return values | talk | {"files": current_exports(session)}
