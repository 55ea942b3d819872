"""Finding out what the lines of a school's cover are: from a capable model, or else from the student."""

from itertools import zip_longest

from AgentReact.report.cover_lines import FACTS, decided_lines, keep_decided_lines
from AgentReact.session.events import Title
from AgentReact.session.questions import Choose
from AgentReact.session.session import Session
from RAG.language.text import clip

HOW = "Elle peut garder des lignes d'un autre rapport. Dites ce que chacune devient."
ERASE, KEEP = "L'effacer", "La garder (elle vaut pour tous les étudiants)"
OTHERS_LOGO = (
    "La couverture garde les images du modèle. Si l'une est le logo d'une autre entreprise, retirez-la du modèle, "
    "dans Word."
)


def _undecided_lines(session: Session) -> dict[str, str]:
    """Return the lines that nobody has ruled on, each with what its labels would make of it."""
    from AgentReact.publish.docx.cover_filling import lines_and_guesses
    from AgentReact.publish.docx.template import Template

    cover, decided = (
        Template(session.workspace, session.notes().stage.export.modele).cover,
        decided_lines(session.workspace),
    )
    return {
        line: guess
        for line, guess in lines_and_guesses(cover, session.settings.language).items()
        if line not in decided
    }


def _labels_are_not_enough(session: Session, for_all_facts: bool) -> bool:
    from AgentReact.publish.docx.cover_filling import CoverFiller
    from AgentReact.publish.docx.template import Template

    stage = session.notes().stage
    if not (stage.export.modele and stage.export.couverture):
        return False
    filler = CoverFiller(stage.facts, session.settings.language, decided_lines(session.workspace))
    filler.fill(Template(session.workspace, stage.export.modele).cover)
    return bool(filler.suspects) or (for_all_facts and not {"titre", "etudiant", "tuteur_entreprise"} <= filler.filled)


def _warn_of_logos(session: Session) -> None:
    from AgentReact.publish.docx.template import Template

    if Template(session.workspace, session.notes().stage.export.modele).cover_has_pictures:
        session.notice(OTHERS_LOGO)


def have_the_cover_read(session: Session) -> None:
    """Have a capable model say what each line is, once for a template. It is not worth an exchange by hand."""
    if not (session.settings.has_model and _labels_are_not_enough(session, for_all_facts=True)):
        return
    if session.teams.current().tutor and not session.model.is_by_hand and (lines := list(_undecided_lines(session))):
        from AgentReact.interview.cover import read_cover

        keep_decided_lines(session.workspace, read_cover(session.model, lines))
        _warn_of_logos(session)


def _asked(session: Session, line: str) -> str | None:
    """Ask what one line becomes, with no default. A fact keeps the line's label. Return None if the student leaves."""
    labels = [*FACTS.values(), ERASE, KEEP]
    if (index := session.front_end.ask(Choose(f"Que devient « {clip(line, 90)} » ?", labels))) is None:
        return None
    if labels[index] in (ERASE, KEEP):
        return line if labels[index] == KEEP else ""
    label, colon, _ = line.partition(":")
    fact = f"{{{list(FACTS)[index]}}}"
    return f"{label}: {fact}" if colon else fact


def ask_about_the_cover(session: Session) -> None:
    """Go through a cover that may be a former student's, once. Labels and the school's lines are not asked about."""
    from AgentReact.publish.docx.cover_filling import is_plainly_the_schools

    if not (session.is_attended and _labels_are_not_enough(session, for_all_facts=False)):
        return
    session.front_end.show(Title("La page de garde de l'école"))
    session.say(HOW)
    for paragraph, guessed in _undecided_lines(session).items():
        lines = []
        for line, guess in zip_longest(paragraph.split("\n"), guessed.split("\n"), fillvalue=""):
            is_settled = line != guess or is_plainly_the_schools(line) or line.strip().endswith(":")
            text = guess if is_settled else _asked(session, line.strip())
            if text is None:
                return
            lines.append(text)
        keep_decided_lines(session.workspace, {paragraph: "\n".join(lines)})
    _warn_of_logos(session)
