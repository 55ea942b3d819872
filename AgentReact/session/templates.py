"""A school's templates for Word and PowerPoint, handed over through a front end."""

from pathlib import PurePosixPath

from AgentReact.publish.docx.template import Template
from AgentReact.publish.slides.theme import SlideTheme
from AgentReact.report.cover_lines import forget_decided_lines
from AgentReact.session.school_rules import offer_rules
from AgentReact.session.session import Session
from RAG.workspace.errors import BadInput, RapportError
from RAG.workspace.files import digest, write_bytes
from RAG.workspace.stage import update_stage

FOR_SLIDES = {".docx": False, ".dotx": False, ".pptx": True, ".potx": True}


def _name_it(session: Session, name: str, for_slides: bool) -> None:
    update_stage(session.workspace.stage, "soutenance" if for_slides else "export", "modele", name)
    if not for_slides:  # Handing the same file over again is how a wrong answer about its cover is taken back.
        forget_decided_lines(session.workspace)


def use_template(session: Session, name: str, data: bytes) -> None:
    """Keep a template beside the notes, not among them: it may be a former student's report. Then offer its rules."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix not in FOR_SLIDES:
        raise BadInput("Un modèle est un fichier Word (DOCX, DOTX) ou PowerPoint (PPTX, POTX).")
    path = session.workspace.root / f"modele-{digest(data)[:6]}{suffix}"
    with session.locked():
        write_bytes(path, data)
        try:
            (SlideTheme if FOR_SLIDES[suffix] else Template)(session.workspace, path.name)
        except RapportError:
            path.unlink()
            raise
        _name_it(session, path.name, FOR_SLIDES[suffix])
        session.say("Le modèle de votre école est pris en compte.", "success")
        offer_rules(session)


def stop_using(session: Session, for_slides: bool) -> None:
    _name_it(session, "", for_slides)
