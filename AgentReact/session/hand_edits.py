"""What the student changes in the report themselves, through a front end. Each change is one step of the history."""

import posixpath
import re
import uuid
from urllib.parse import unquote

from AgentReact.evidence.sources.complements import add_complement
from AgentReact.report.citations import GAP, cited
from AgentReact.report.cross_references import CrossReferences
from AgentReact.report.markdown import REFERENCE, SIZE, SPACED_PICTURE
from AgentReact.report.outline import Outline, joined
from AgentReact.report.plan.rearranging import rearranged
from AgentReact.report.plan.sections import Plan, read_plan, validated
from AgentReact.report.slides import SLIDES_FILE
from AgentReact.report.store import STUDENT, Authorship, ReportStore
from AgentReact.report.titles import title_key
from AgentReact.session.session import Session
from RAG.language.text import finished
from RAG.workspace.errors import BadInput, NeedsAgreement
from RAG.workspace.stage import update_stage


def _store(session: Session) -> ReportStore:
    return ReportStore(session.workspace, session.snapshot().specs)


def own_report(session: Session) -> Outline:
    """Return the report unmasked, for the student's own eyes."""
    return _store(session).read()


def own_slides(session: Session) -> str:
    return _store(session).text(SLIDES_FILE)


def own_plan(session: Session) -> Plan:
    return read_plan(session.workspace)


def _apply(session: Session, text: str) -> None:
    _store(session).apply(uuid.uuid4().hex, text)


def passage_to_edit(session: Session, title: str) -> str:
    """Return a part with its heading and its subsections, or only the heading of one that is still to write."""
    report = own_report(session)
    if part := report.find(title):
        return "\n".join(report.lines[part.start : part.end]).strip("\n")
    return f"{'#' * report.top_level} {title}\n\n"


def _with_new_part(session: Session, title: str, text: str) -> str:
    """Put a part that was still to write where the plan has it."""
    report, keys = own_report(session), [title_key(section.title) for section in own_plan(session)]
    later = keys[keys.index(title_key(title)) + 1 :] if title_key(title) in keys else []
    line = next((part.start for part in report.top_parts if title_key(part.title) in later), len(report.lines))
    return joined(report.lines[:line], [text], report.lines[line:])


def edit_part(session: Session, title: str, base: str, text: str, overrides: bool = False) -> None:
    """Put `text` in place of a part, which must still be `base` unless the student `overrides` what changed."""
    report = own_report(session)
    if passage_to_edit(session, title) != base and not overrides:
        raise NeedsAgreement(
            "Cette partie a changé ailleurs pendant que vous l'écriviez. Enregistrer votre version à sa place ? "
            "« Annuler » rendra l'autre."
        )
    if part := report.find(title):
        edited = joined(report.lines[: part.start], [text], report.lines[part.end :])
    else:
        edited = _with_new_part(session, title, text)
    # A part that came from elsewhere does not become the student's by being edited.
    origin = None if part else Authorship(title, STUDENT, "approved")
    _store(session).apply(uuid.uuid4().hex, edited, origin)


def unread_parts(session: Session) -> set[str]:
    return {title for title, origin in _store(session).origins().items() if origin.approval == "unread"}


def edit_slides(session: Session, base: str, text: str, overrides: bool = False) -> None:
    if own_slides(session) != base and not overrides:
        raise NeedsAgreement("Les diapositives ont changé ailleurs. Enregistrer votre version à leur place ?")
    _store(session).apply(uuid.uuid4().hex, text, file=SLIDES_FILE)


def fill_gap(session: Session, line: int, gap: str, words: str) -> None:
    """Put the student's words in place of the first such gap from a line on, and keep them as a source."""
    report = own_report(session)
    start = sum(len(row) + 1 for row in report.lines[: line - 1])
    match = next((found for found in GAP.finditer(report.text, start) if found[0].split() == gap.split()), None)
    if not match:
        raise BadInput("Ce passage a déjà été complété.")
    before, after = report.text[: match.start()], report.text[match.end() :]
    if words := words.strip():
        add_complement(session.workspace, words)
        is_a_sentence = not before.strip(" ") or before.rstrip(" ")[-1] in ".!?\n"
        words = cited(finished(words), ["complements"]) if is_a_sentence and after[:1] != "." else words
    _apply(session, before + words + after)


def change_plan(session: Session, plan: Plan, problem: str) -> None:
    """Take up a plan that the student reordered, renamed or resized. The written parts follow it."""
    store = _store(session)
    store.apply_with_plan(uuid.uuid4().hex, rearranged(store.read(), validated(plan)), plan)
    if problem != session.notes().stage.rapport.problematique:
        update_stage(session.workspace.stage, "rapport", "problematique", problem)


def names_picture(typed: str, path: str) -> bool:
    """Tell whether a path of the report leads to this picture of the workspace."""
    typed = posixpath.normpath(unquote(typed).strip("<>").replace("\\", "/")).removeprefix("../")
    return f"/{path}".endswith(f"/{typed}")


def _size(percent: int) -> str:
    return f"{{width={percent}%}}" if 0 < percent <= 100 else ""


def _caption(typed: str) -> str:
    caption = " ".join(typed.replace("[", " ").replace("]", " ").split())
    if not caption:
        raise BadInput("Dites d'abord ce que montre cette image : ce sera sa légende.")
    return caption


def place_picture(session: Session, path: str, title: str, caption: str, percent: int) -> None:
    """Add a picture at the end of a part's own text."""
    report = own_report(session)
    end, line = report.require(title).own_end, f"![{_caption(caption)}]({path}){_size(percent)}"
    _apply(session, joined(report.lines[:end], [line], report.lines[end:]))


def change_picture(session: Session, path: str, caption: str, percent: int) -> None:
    """Give a picture of the report a caption, and a share of the page's width or, with 0, the size that suits it."""
    report = own_report(session)
    old = next((figure for figure in report.figures() if names_picture(figure.source, path)), None)
    if not old:
        raise BadInput("Cette image n'est plus dans le rapport.")
    is_renamed, references = caption.strip() != old.name, CrossReferences(report)

    def changed(match: re.Match[str]) -> str:
        opening = f"![{_caption(caption)}](" if is_renamed else match[1]
        return f"{opening}{match[2]}){_size(percent)}" if names_picture(match[2], path) else match[0]

    def following(match: re.Match[str]) -> str:
        return f"[#{_caption(caption)}]" if is_renamed and references.named(match[1]) == old else match[0]

    text = re.sub(f"{SPACED_PICTURE.pattern}(?:{SIZE.pattern})?", changed, report.text)
    _apply(session, REFERENCE.sub(following, text))
