"""Learning what the pictures show: from a model that may see them, or else from the student."""

from contextlib import suppress
from dataclasses import dataclass, replace

from AgentReact.evidence.sources.pictures import Description, own_caption, store_descriptions, stored_descriptions
from AgentReact.session.events import Title
from AgentReact.session.interviewing import HINT
from AgentReact.session.questions import OpenQuestion, PickPictures
from AgentReact.session.session import Session
from RAG.weeks.pictures import NotePicture
from RAG.workspace.errors import BadInput
from RAG.workspace.stage import update_stage

CONSENT = (
    "Un modèle qui voit vos images peut les placer et les légender. Il en reçoit une copie réduite, une seule fois. "
    "Rien n'est masqué dans une image : un nom, un visage ou un mot de passe qui s'y lit part tel quel."
)
BY_HAND = "Une ligne par image suffit pour que le rapport la place et la légende. /images les reprend plus tard."


@dataclass(frozen=True)
class PictureState:
    path: str
    description: Description


def _unsettled(session: Session) -> list[NotePicture]:
    stored = stored_descriptions(session.workspace)
    return [picture for picture in session.notes().journal.pictures if picture.scan.key not in stored]


def _ask_which_may_be_seen(session: Session, pictures: list[NotePicture]) -> None:
    """Ask which pictures a model may see. The first answer also stands for the consent, which is not asked again."""
    session.front_end.show(Title("Vos images"))
    session.say(CONSENT)
    allowed = session.front_end.ask(PickPictures([picture.path for picture in pictures]))
    if allowed is None:
        raise KeyboardInterrupt
    has_consented = bool(allowed) or session.notes().stage.confidentialite.images
    if has_consented:  # A picture that has a description, even an empty one, is never sent.
        withheld = [picture for picture in pictures if picture.path not in allowed]
        store_descriptions(session.workspace, {picture.scan.key: Description() for picture in withheld})
    update_stage(session.workspace.stage, "confidentialite", "images", has_consented)


def _have_a_model_describe(session: Session) -> None:
    """Show each new picture once. If the model turns out not to see, that is said and remembered."""
    from AgentReact.interview.describer import describe, pictures_a_call, reduced

    model, waiting = session.model, _unsettled(session)
    size = pictures_a_call(model)
    batches = [waiting[start : start + size] for start in range(0, len(waiting), size)]
    for batch in session.progress.track(batches, len(batches), "Description des images"):
        copies = {}
        for picture in batch:
            with suppress(OSError):  # a damaged file
                copies[picture] = reduced(picture)
        texts = describe(model, copies) if copies else {}
        if copies and not any(texts.values()):
            session.notice("Ce modèle ne semble pas voir les images : dites ce qu'elles montrent avec /images.")
            model.learn(sees_pictures=False)
            return
        described = {picture.scan.key: Description(texts.get(picture, ""), "model") for picture in batch}
        store_descriptions(session.workspace, described)
    if batches:
        session.say("Le modèle a décrit vos images : /images montre ce qu'il en dit, et le corrige.", "aside")


def _awaiting_a_line(session: Session) -> list[NotePicture]:
    """List the pictures of which nothing is said, and that the student has not been asked about."""
    stored = stored_descriptions(session.workspace)
    settled = {key for key, description in stored.items() if description.text or description.by == "student"}
    pictures = session.notes().journal.pictures
    return [picture for picture in pictures if picture.scan.key not in settled and not own_caption(picture)]


def _keep_line(session: Session, picture: NotePicture, text: str) -> None:
    before = stored_descriptions(session.workspace).get(picture.scan.key, Description())
    store_descriptions(session.workspace, {picture.scan.key: replace(before, text=text.strip(), by="student")})


def _ask_for_lines(session: Session) -> None:
    """Ask what each picture shows. None is asked about twice, even after « stop »."""
    pictures, has_stopped = _awaiting_a_line(session), False
    if pictures:
        session.say(BY_HAND, "aside")
    for number, picture in enumerate(pictures, 1):
        if picture not in _awaiting_a_line(session):  # The page's gallery stays open while a question waits.
            continue
        question = f"Image {number} sur {len(pictures)} : que montre {picture.path.removeprefix('documents_projet/')} ?"
        answer = None if has_stopped else session.front_end.ask(OpenQuestion(question, HINT, picture.path))
        has_stopped = answer is None
        if answer or picture in _awaiting_a_line(session):
            _keep_line(session, picture, answer or "")


def settle_pictures(session: Session) -> None:
    """Find out what the new pictures show, if a capable model is to place them."""
    if session.notes().stage.student_writes:  # A description may become a caption.
        return
    if not (_unsettled(session) and session.has_a_capable_model):
        return
    choices = session.notes().stage.confidentialite
    can_see = session.model.dialect.sees_pictures and not session.model.is_by_hand
    has_refused = choices.has("images") and not choices.images
    if session.is_attended and can_see and not has_refused:
        _ask_which_may_be_seen(session, _unsettled(session))
    if can_see and session.notes().stage.confidentialite.images:
        _have_a_model_describe(session)
    if session.is_attended:
        _ask_for_lines(session)


def list_pictures(session: Session) -> list[PictureState]:
    stored = stored_descriptions(session.workspace)
    pictures = session.notes().journal.pictures
    return [PictureState(picture.path, stored.get(picture.scan.key, Description())) for picture in pictures]


def describe_by_hand(session: Session, number: int, text: str) -> None:
    """Keep what the student says of a picture, which is numbered as in `list_pictures`."""
    pictures = session.notes().journal.pictures
    if not 1 <= number <= len(pictures):
        raise BadInput(f"Il n'y a pas d'image {number} : /images les numérote.")
    _keep_line(session, pictures[number - 1], text)
