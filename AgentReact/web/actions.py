"""What each form of the page does. An action either changes something at once, or starts a job on the desk.

It returns the address that the page should go to, if any. Imports are late, so that the page opens at once.
"""

from collections.abc import Callable
from functools import partial

from AgentReact.report.slides import LEAST_MINUTES, MOST_MINUTES
from AgentReact.session import questions
from AgentReact.session.overview import own_journal
from AgentReact.session.uploads import remove_note
from AgentReact.web.desk import Desk
from AgentReact.web.forms import ANSWERS, Form, edited_plan
from RAG.weeks.places import Place
from RAG.workspace.errors import BadInput

Action = Callable[[Desk, Form], str | None]
ACTIONS: dict[str, Action] = {}


def action(act: Action) -> Action:
    ACTIONS[act.__name__] = act
    return act


def edit(act: Action) -> Action:
    """Declare an action that writes, and so must keep other processes out."""

    def locked(desk: Desk, form: Form) -> str | None:
        with desk.session.locked():
            return act(desk, form)

    ACTIONS[act.__name__] = locked
    return act


@action
def answer(desk: Desk, form: Form) -> str | None:
    waiting = desk.require_waiting(form.number("number"))
    question = waiting.question
    waiting.answer = ANSWERS[type(question)](question, form)
    if type(question) is questions.OpenQuestion and waiting.answer:
        desk.say("model", question.text)
        desk.say("student", waiting.answer)
    waiting.answered.set()
    return "/rapport" if isinstance(question, questions.InterviewTurn) else None


@action
def refresh(desk: Desk, _: Form) -> None:
    """Do nothing: as after any action, the tabs look again. It follows a batch of uploads."""


@action
def stop(desk: Desk, _: Form) -> None:
    desk.stop()


@action
def send(desk: Desk, form: Form) -> str | None:
    """Send a message, which may be about a passage that the student selected."""
    if not (message := form["message"].strip()):
        raise BadInput("Écrivez d'abord ce que vous voulez.")
    if passage := " ".join(form["passage"].split()):
        message = f"Dans la partie « {form['part']} », à propos du passage « {passage} » : {message}"

    def job() -> object:
        from AgentReact.session.requests import send

        return send(desk.session, message)

    desk.start("Je travaille sur votre demande", job, "" if form["then"] else message)  # A button says nothing.
    return form["then"] if form["then"] in ("/rapport", "/soutenance") else None


@action
def example(desk: Desk, _: Form) -> None:
    from AgentReact.session.example import copy_the_example

    copy_the_example(desk.session)
    desk.say("success", "Voici les notes d'un stage fictif, pour essayer.")


@action
def choose_model(desk: Desk, _: Form) -> None:
    from AgentReact.session.model_setup import choose_a_model

    desk.start("Choix du modèle", partial(choose_a_model, desk.session))


@action
def rules(desk: Desk, _: Form) -> None:
    from AgentReact.session.school_rules import offer_rules

    def job() -> None:
        with desk.session.locked():
            if not offer_rules(desk.session, again=True):
                desk.say("success", "Je ne trouve pas de règle dans ces consignes.")

    desk.start("Lecture des consignes", job)


@edit
def remove_file(desk: Desk, form: Form) -> None:
    remove_note(desk.session, form["file"])


@edit
def correct(desk: Desk, form: Form) -> None:
    """Correct a week, a line or a file."""
    from AgentReact.session.editing import follow_shifts
    from AgentReact.session.timeline import correct_timeline, places_of_week

    journal = own_journal(desk.session)
    if form["week"]:
        places = places_of_week(journal, form.number("week"))
    else:
        position, _, file = form["line"].partition(" ")
        places = [place for place in journal.places.get(file, []) if str(place.position) == position] or [Place(file)]
    correct_timeline(desk.session, questions.TimelineCorrection(places, form["choice"] or form["value"]))
    if not desk.job:
        desk.start("Mise à jour des semaines", partial(follow_shifts, desk.session, may_mend=True))


@edit
def confirm_doubt(desk: Desk, form: Form) -> None:
    from AgentReact.session.timeline import confirm_timeline

    confirm_timeline(desk.session, only=form["key"])


@edit
def save_fields(desk: Desk, form: Form) -> str | None:
    from AgentReact.session.stage_form import save_fields
    from AgentReact.session.timeline import confirm_timeline

    save_fields(desk.session, form.labelled())
    if not form["message"]:
        return None
    if not own_journal(desk.session).doubts:  # The timeline stands on the same screen.
        confirm_timeline(desk.session)
    return send(desk, form)


@edit
def allow(desk: Desk, form: Form) -> None:
    from AgentReact.session.editing import allow_terms

    values = list(desk.session.notes().mask.masked)[form.number("index") :][:1]
    if not values or allow_terms(desk.session, values[0])[1]:
        raise BadInput("Ce terme vient de votre liste de termes confidentiels : retirez-le de cette liste.")


@edit
def reply(desk: Desk, form: Form) -> None:
    from AgentReact.session.question_list import answer_question

    answer_question(desk.session, form["heading"], form["choice"] or form["text"])


@edit
def undo(desk: Desk, _: Form) -> None:
    from AgentReact.session.editing import undo

    for step in undo(desk.session).steps:
        desk.say("success", f"Annulé : {' ; '.join(step.changes)}.")


@edit
def edit_part(desk: Desk, form: Form) -> None:
    from AgentReact.session.hand_edits import edit_part

    edit_part(desk.session, form["title"], form["base"], form["text"], bool(form["agreed"]))


@edit
def edit_slides(desk: Desk, form: Form) -> None:
    from AgentReact.session.hand_edits import edit_slides

    edit_slides(desk.session, form["base"], form["text"], bool(form["agreed"]))


@edit
def change_plan(desk: Desk, form: Form) -> None:
    from AgentReact.session.hand_edits import change_plan

    change_plan(desk.session, edited_plan(form), " ".join(form["problem"].split()))


@edit
def fill_gap(desk: Desk, form: Form) -> None:
    from AgentReact.session.hand_edits import fill_gap

    if not (form["text"].strip() or form["choice"] == "remove"):
        raise BadInput("Écrivez ce qui manque, ou retirez ce passage.")
    fill_gap(desk.session, form.number("line"), form["gap"], "" if form["choice"] == "remove" else form["text"])


@edit
def vouch(desk: Desk, form: Form) -> None:
    from AgentReact.session.sentences import vouch_for

    vouch_for(desk.session, form["key"])


@edit
def picture(desk: Desk, form: Form) -> None:
    """Caption and size a picture of the report, or else keep its description and place it."""
    from AgentReact.session.describing import describe_by_hand, list_pictures
    from AgentReact.session.hand_edits import change_picture, place_picture

    session, path = desk.session, form["path"]
    if form.all("caption"):
        change_picture(session, path, form["caption"], form.number("width"))
        return
    for number, known in enumerate(list_pictures(session), 1):
        if known.path == path and form["text"].strip() != known.description.text:
            describe_by_hand(session, number, form["text"])
    if form["part"]:
        place_picture(session, path, form["part"], form["text"], form.number("width"))


@edit
def set_aside(desk: Desk, form: Form) -> None:
    from AgentReact.session.editing import set_aside_gaps

    set_aside_gaps(desk.session, form["item"])


@edit
def describe_work(desk: Desk, form: Form) -> None:
    from AgentReact.session.editing import describe_work, set_aside_gaps

    if form["choice"] == "remove":
        set_aside_gaps(desk.session, str(form.number("number")))
    elif form["text"].strip():
        describe_work(desk.session, form.number("number"), form["text"])
    else:
        raise BadInput("Donnez l'auteur ou le site, le titre et l'année.")


@edit
def drop_template(desk: Desk, form: Form) -> None:
    from AgentReact.session.templates import stop_using

    stop_using(desk.session, for_slides=bool(form["slides"]))


@action
def export(desk: Desk, form: Form) -> None:
    from AgentReact.session.exporting import export_report

    desk.start("Écriture des fichiers", partial(export_report, desk.session, "reponse" if form["reply"] else "rapport"))


@action
def export_talk(desk: Desk, _: Form) -> None:
    from AgentReact.session.exporting import export_talk

    desk.start("Écriture des diapositives", partial(export_talk, desk.session))


@action
def prepare_defence(desk: Desk, form: Form) -> None:
    if not LEAST_MINUTES <= form.number("minutes") <= MOST_MINUTES:
        raise BadInput(f"Donnez une durée de {LEAST_MINUTES} à {MOST_MINUTES} minutes.")

    def job() -> object:
        from AgentReact.session.requests import prepare_defence

        return prepare_defence(desk.session, form.number("minutes"))

    desk.start("Préparation de la soutenance", job, f"Prépare ma soutenance de {form.number('minutes')} minutes.")


@action
def rehearse(desk: Desk, _: Form) -> None:
    from AgentReact.session.rehearsing import rehearse

    def job() -> None:
        weak = rehearse(desk.session)
        desk.say("success", f"Répétition terminée. Questions à revoir, qui viendront d'abord : {len(weak)}.")

    desk.start("Répétition", job)


@action
def feedback(desk: Desk, _: Form) -> None:
    from AgentReact.session.feedback import give_feedback

    desk.start("Lecture du rapport", partial(give_feedback, desk.session))


@edit
def mark_as_read(desk: Desk, form: Form) -> None:
    from AgentReact.session.status import read_part

    read_part(desk.session, form["title"])


@edit
def who_writes(desk: Desk, form: Form) -> None:
    from AgentReact.session.stage_form import set_who_writes

    set_who_writes(desk.session, student_writes=form["who"] == "student")


@edit
def added_tables(desk: Desk, form: Form) -> None:
    from AgentReact.session.stage_form import set_added_tables

    set_added_tables(desk.session, form.all("table"))


@edit
def hide_people(desk: Desk, form: Form) -> None:
    from AgentReact.session.stage_form import set_hidden_people

    set_hidden_people(desk.session, form["names"])
