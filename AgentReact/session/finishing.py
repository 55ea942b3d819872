"""What is offered once, before the files are written: the logos, and a layout that gives the pages asked for."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from AgentReact.evidence.layout_changes import layout_change, save_settings
from AgentReact.evidence.sources.pictures import own_caption
from AgentReact.session.session import Session
from AgentReact.session.setting_words import settings_in_words
from RAG.language.text import words
from RAG.workspace.errors import BadInput
from RAG.workspace.files import read_json, write_json
from RAG.workspace.stage import update_stage

MOST_LOGOS = 3
OPENING_WORDS = 4  # of a description, which say what kind of picture it is
NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")  # of `logoEcole` or `LOGO_iut2`
REFUSED_FITS = "longueurs_refusees.json"


def _logos(session: Session) -> list[str]:
    """List the pictures that their name, their folder, their caption or their description calls a logo."""
    snapshot = session.snapshot()
    paths = []
    for picture in snapshot.notes.journal.pictures:
        descriptions = (snapshot.descriptions.get(picture.path, ""), own_caption(picture))
        said = [word for text in descriptions for word in words(text)[:OPENING_WORDS]]
        said += map(str.lower, NAME_WORD.findall(" ".join(PurePosixPath(picture.path).parts[-2:])))
        if {"logo", "logos", "logotype"} & set(said):
            paths.append(picture.path)
    return paths[:MOST_LOGOS]


def offer_logos(session: Session) -> None:
    """Offer the logos among the pictures. A refusal is kept as an empty list, so that the offer is not made again."""
    if not session.is_attended or session.notes().stage.stage.has("logos") or not (paths := _logos(session)):
        return
    is_wanted = session.confirms(f"Mettre sur la couverture et les diapositives : {', '.join(paths)} ?")
    update_stage(session.workspace.stage, "stage", "logos", paths if is_wanted else [])


def offer_fit(session: Session) -> None:
    """Offer the layout that brings a whole report closest to the pages asked for, once for each such number."""
    snapshot, record = session.snapshot(), session.workspace.data / REFUSED_FITS
    asked, refused = snapshot.notes.stage.rapport.pages, read_json(record, list[int])
    if not session.is_attended or not asked or asked in refused or snapshot.is_unfinished:
        return
    with suppress(BadInput):  # The school asks for another length, which the list of what is left says.
        change = layout_change(session.workspace, snapshot, session.pages, {"pages": asked})
        if not change.settings:
            return
        if session.confirms(
            f"Le rapport fait {change.before} pages sur {asked}. Il en ferait {change.after} ainsi :\n"
            f"{settings_in_words(change.text)}\nL'appliquer ?"
        ):
            save_settings(session.workspace, change.settings)
        else:
            write_json(record, [*refused, asked])
