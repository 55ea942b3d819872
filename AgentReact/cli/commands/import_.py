"""`rapport import`: a DOCX that was edited or commented, or an annotated PDF, back into the report."""

import re
from pathlib import Path

from AgentReact.cli.drafts import show_revision
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.views import print_json
from AgentReact.report.comments import Comment, edited_docx
from AgentReact.report.merging.three_way import line_diff
from AgentReact.report.outline import Outline
from AgentReact.report.store import ReportStore
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import typed_path

GUESSED = (
    "L'export dont vient ce fichier n'a pas été gardé, ou sa copie est abîmée : le fichier est comparé au rapport "
    "actuel, et ce qu'il n'a pas est gardé. Relisez bien ce qui change."
)
HOW_TO_IMPORT = "rapport/rapport.docx a été modifié depuis l'export : « rapport import » en reprend les retouches."


def _has_text(report: str) -> bool:
    return bool(Outline(report).parts or Outline(report).opening)


def _import(invocation: Invocation, path: Path, yes: bool) -> tuple[int, list[Comment]]:
    """Return the number of changes, and the file's comments."""
    from AgentReact.cli.asking.returns import Decider
    from AgentReact.publish.back.importing import Import
    from AgentReact.publish.export import Rendering

    workspace, terminal = invocation.workspace, invocation.terminal
    file = Import(
        workspace, path, invocation.settings.language, lambda: Rendering(workspace, invocation.snapshot()).files()[1]
    )
    if file.was_imported:
        terminal.say(f"{path.name} a déjà été importé : rien ne change.")
        return 0, file.untracked.comments
    decider, is_foreign = Decider(terminal, yes), file.is_foreign
    if file.is_guessed:
        terminal.notice(GUESSED)
    brought = file.decided(decider.accepted(file.tracked))
    text, changes = file.merged(brought, decider.chosen)
    for what in dict.fromkeys(brought.left):
        terminal.notice(f"Non repris, {what}")
    if brought.is_an_excerpt:
        terminal.notice(f"{path.name} n'a qu'une partie du rapport : les autres sont gardées telles quelles.")
    if changes and is_foreign:
        terminal.rule(f"{path.name} ne vient pas d'un export : en faire le rapport")
        terminal.say("\n".join("  " * (part.level - 2) + part.label for part in Outline(text).parts))
        terminal.say(f"{len(text.split())} mots.")
        use = decider.use_of_a_foreign_file() if _has_text(file.report) else "replace"
        if use == "refuse":
            terminal.say("Rien n'est importé.")
            return 0, []
        if use == "add":
            text = file.added_to_the_report(brought)
            terminal.say("Ses parties sont ajoutées au rapport, dont rien n'est retiré.")
    elif changes:
        terminal.rule(f"Ce que {path.name} change dans rapport.md")
        show_revision(terminal, line_diff(file.report, text), "")
        # Tracked changes have had their approval.
        if file.untracked.text != file.untracked.base and not decider.approves():
            terminal.say("Rien n'est importé.")
            return 0, []
    if yes and not brought.is_base_certain and (copy := file.keep_what_is_replaced(text)):
        terminal.notice(f"Ce fichier remplace des phrases du rapport : elles sont gardées dans {copy.name}.")
    comments = file.apply(brought, text, not decider.conflicts_left)
    report = Outline(text)
    for comment in comments:
        terminal.say(f"[ ] {comment.task(report)}")
    if decider.conflicts_left:
        terminal.notice(
            f"Conflits où rapport.md est gardé : {decider.conflicts_left}. Relancez sans --yes pour choisir."
        )
    if changes or comments:
        terminal.say(f"Importé. Changements : {changes} ; commentaires : {len(comments)}. /undo l'annule.", "green")
    else:
        terminal.say("Rien ne change dans le rapport.")
    if comments:
        terminal.say("Dans la conversation, « traite les commentaires » les prend un à un.", "dim")
    return changes, brought.comments


def import_and_tell(invocation: Invocation, typed: str) -> None:
    """A path that is dragged into a terminal comes in quotation marks, or with its spaces escaped."""
    name = re.sub(r"\\(?=[ ()'])", "", typed.strip().strip("\"'"))
    _import(invocation, _found(typed_path(name) if name else None, invocation), invocation.arguments.yes)


def _found(path: Path | None, invocation: Invocation) -> Path:
    workspace = invocation.workspace
    places = (
        [path, workspace.root / path, workspace.report.parent / path]
        if path
        else [workspace.report.with_suffix(".docx")]
    )
    return next((one for one in places if one.exists()), places[0])


def offer_import(invocation: Invocation) -> None:
    """`--yes` does not take it: the file may be open, and half edited."""
    if not (path := edited_docx(invocation.workspace)):
        return
    terminal = invocation.terminal
    if not invocation.is_attended:
        terminal.notice(HOW_TO_IMPORT)
    elif terminal.confirms("rapport/rapport.docx a été modifié depuis l'export. En reprendre les retouches ?"):
        try:
            _import(invocation, path, yes=False)
        except RapportError as error:
            terminal.notice(str(error), "red")


def run(invocation: Invocation) -> int:
    arguments, workspace = invocation.arguments, invocation.workspace
    if arguments.json:
        invocation.terminal.leave_stdout_to_json()
    with workspace.locked():
        changes, comments = _import(invocation, _found(arguments.file, invocation), arguments.yes)
    if arguments.json:
        report = ReportStore(workspace).read()
        print_json({"changes": changes, "comments": [one.to_json(report) for one in comments]})
    return 0
