"""The conversation's own commands. None needs a model."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from AgentReact.cli.commands import rules
from AgentReact.cli.commands.check import show_check
from AgentReact.cli.commands.export import export_and_show
from AgentReact.cli.commands.feedback import show_feedback
from AgentReact.cli.commands.questions import ask_and_show
from AgentReact.cli.commands.rehearse import rehearse_and_show
from AgentReact.cli.commands.status import show_status, show_the_plan
from AgentReact.cli.drafts import show_draft
from AgentReact.cli.findings import show_sources
from AgentReact.cli.imports import show_import
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.cli.views import show_masked
from AgentReact.cli.writing import write_by_hand
from AgentReact.session import editing
from AgentReact.session.checking import check, confirm_and_check, sources_of
from AgentReact.session.describing import describe_by_hand, list_pictures
from AgentReact.session.feedback import give_feedback
from AgentReact.session.importing import import_file
from AgentReact.session.stage_form import ALL_FIELDS, ask_for_fields, set_who_writes
from AgentReact.session.status import read_part
from AgentReact.session.timeline import review_timeline
from RAG.language.text import fold
from RAG.workspace.errors import BadInput, RapportError
from RAG.workspace.paths import dragged_path

if TYPE_CHECKING:
    from AgentReact.publish.export import Copy

COPIES: "dict[str, Copy]" = {"": "rapport", "pdf": "rapport", "docx": "rapport", "word": "rapport"}
COPIES |= {"relecture": "relecture", "review": "relecture", "reponse": "reponse", "reply": "reponse"}
HELP = """Écrivez ce que vous voulez : « rédige mon rapport », « raccourcis la partie 3 », une question sur vos notes.

/plan             les parties, écrites et à écrire
/semaines         comment vos notes sont rangées par semaine, pour le corriger
/lire PARTIE      le texte d'une partie
/questions        ce que vos notes ne disent pas, et qu'un jury demandera
/couverture       votre nom, vos tuteurs, le ton, le nombre de pages
/consignes        les règles de l'école : plan, longueur, police, marges
/images [N TEXTE] ce que montre chaque image ; le dire, ou le corriger, pour l'image N
/redaction        qui rédige : le programme, ou vous seul
/ecrire PARTIE    écrire ou modifier une partie vous-même, à côté de ses notes
/avis [FICHIER]   les remarques d'un tuteur, sur le rapport ou sur votre propre fichier
/check            vérifie le rapport contre vos notes
/sources PARTIE   chaque phrase de cette partie, à côté de sa source
/confirmer N      la phrase N, signalée par /check, est exacte : ne plus la signaler
/status           avancement, couverture, dépense
/undo             annule le dernier changement (/undo tout : tous ceux de la même demande)
/export           écrit le DOCX et le PDF (/export relecture : avec les sources en notes)
/importer FICHIER reprend un DOCX retouché ou commenté (/export réponse : la copie pour le tuteur)
/soutenance [N]   diapositives et questions du jury, pour N minutes (/repetition vous les pose)
/note TEXTE       garde un fait absent de vos notes, pour qu'il puisse être cité
/ecarter S9; X    ne plus signaler cette semaine ou ce sujet comme manquant
/reference N TEXTE complète le n° N de la bibliographie (/ecarter N le retire)
/renumeroter      corrige les citations, quand des semaines ont changé de numéro
/masques          ce qui est caché au modèle (/autoriser TERME le laisse passer)
exit              quitte ; tout reprendra où vous en êtes"""


def _masks(invocation: Invocation, _: str) -> None:
    if not (masked := invocation.session.snapshot().notes.mask.masked):
        invocation.terminal.say("Rien n'est masqué. Les termes à cacher vont dans stage.toml, sous [confidentialite].")
    show_masked(masked, invocation.terminal)


def _show_undone(result: editing.UndoResult, terminal: Terminal) -> None:
    for step in result.steps:
        terminal.say(f"Annulé : {' ; '.join(step.changes)}.")
        for path in step.set_aside:
            terminal.say(f"Vos retouches faites depuis sont gardées dans {path.name}.")


def _undo(invocation: Invocation, how_much: str) -> None:
    session, terminal = invocation.session, invocation.terminal
    result = editing.undo(session, whole_request=fold(how_much) == "tout")
    _show_undone(result, terminal)
    offer = f"Autres changements de la même demande : {result.left}."
    if result.left and not terminal.interactive:
        terminal.say(f"{offer} « /undo tout » les annule aussi.", "dim")
    elif result.left and session.confirms(f"{offer} Les annuler aussi ?"):
        _show_undone(editing.undo(session, whole_request=True), terminal)


def _read(invocation: Invocation, name: str) -> None:
    label, text = read_part(invocation.session, name)
    invocation.terminal.rule(label)
    show_draft(invocation.terminal, text)


def _sources(invocation: Invocation, name: str) -> None:
    label, sentences = sources_of(invocation.session, name)
    invocation.terminal.rule(label)
    show_sources(invocation.terminal, sentences)


def _export(invocation: Invocation, which: str) -> None:
    if not (copy := COPIES.get(fold(which).removeprefix("--"))):
        raise BadInput("Tapez /export, /export relecture ou /export réponse.")
    export_and_show(invocation, copy)


def _import(invocation: Invocation, typed: str) -> None:
    show_import(import_file(invocation.session, dragged_path(typed)), invocation.terminal)


def _feedback(invocation: Invocation, typed: str) -> None:
    show_feedback(give_feedback(invocation.session, dragged_path(typed)), invocation.terminal)


def _pictures(invocation: Invocation, typed: str) -> None:
    number, _, text = typed.partition(" ")
    if typed and not (number.isdecimal() and text.strip()):
        raise RapportError("Écrivez /images seul, ou comme ceci : /images 3 La serre vue du tunnel nord.")
    if typed:
        describe_by_hand(invocation.session, int(number), text)
        invocation.terminal.say("Noté.")
        return
    pictures = list_pictures(invocation.session)
    for position, picture in enumerate(pictures, 1):
        invocation.terminal.say(f"{position:2}. {picture.path}", "bold")
        invocation.terminal.say(f"    {picture.description.text or '(sans description)'}")
    if not pictures:
        invocation.terminal.say("Vos notes n'ont pas d'image.")


def _weeks(invocation: Invocation, _: str) -> None:
    review_timeline(invocation.session)
    editing.follow_shifts(invocation.session, may_mend=True)


def _who_writes(invocation: Invocation, _: str) -> None:
    writes_alone = invocation.session.confirms("Écrire vous-même, sans que je rédige aucune phrase ?")
    set_who_writes(invocation.session, writes_alone)
    invocation.terminal.say("Noté : /ecrire PARTIE ouvre une partie du plan." if writes_alone else "Noté : je rédige.")


def _note(invocation: Invocation, text: str) -> None:
    editing.note_a_fact(invocation.session, text)
    invocation.terminal.say("Gardé dans complements.md.")


def _show_listed(done: str, kept: list[str], void: list[str], why_void: str, terminal: Terminal) -> None:
    if kept:
        terminal.say(f"{done}, dans stage.toml : {' ; '.join(kept)}.")
    if void:
        terminal.say(f"Rien n'a changé pour {' ; '.join(void)} : {why_void}.", "yellow")


def _set_aside(invocation: Invocation, text: str) -> None:
    why_void = "ce n'est ni une semaine ou un sujet signalés comme manquants, ni une lecture"
    _show_listed("Écarté", *editing.set_aside_gaps(invocation.session, text), why_void, invocation.terminal)


def _allow(invocation: Invocation, text: str) -> None:
    why_void = "ce n'est pas masqué, ou c'est à retirer de stage.toml (voir /masques)"
    _show_listed("Autorisé", *editing.allow_terms(invocation.session, text), why_void, invocation.terminal)


def _reference(invocation: Invocation, typed: str) -> None:
    number, _, text = typed.partition(" ")
    if not (number.isdecimal() and text.strip()):
        raise RapportError("Écrivez le numéro, puis l'entrée : /reference 3 Gobat. Le sol vivant. 2010")
    editing.describe_work(invocation.session, int(number), text)
    invocation.terminal.say("Noté dans rapport.md ; /undo l'annule.")


def _confirm(invocation: Invocation, numbers: str) -> None:
    show_check(confirm_and_check(invocation.session, numbers), invocation.terminal)


COMMANDS: dict[str, Callable[[Invocation, str], object]] = {
    "/help": lambda invocation, _: invocation.terminal.say(HELP),
    "/aide": lambda invocation, _: invocation.terminal.say(HELP),
    "/plan": lambda invocation, _: show_the_plan(invocation),
    "/status": lambda invocation, _: show_status(invocation),
    "/semaines": _weeks,
    "/couverture": lambda invocation, _: ask_for_fields(invocation.session, ALL_FIELDS, "La couverture", again=True),
    "/export": _export,
    "/importer": _import,
    "/avis": _feedback,
    "/redaction": _who_writes,
    "/ecrire": write_by_hand,
    "/repetition": lambda invocation, _: rehearse_and_show(invocation),
    "/check": lambda invocation, _: show_check(check(invocation.session), invocation.terminal),
    "/questions": lambda invocation, _: ask_and_show(invocation),
    "/consignes": lambda invocation, _: rules.run(invocation),
    "/sources": _sources,
    "/confirmer": _confirm,
    "/undo": _undo,
    "/renumeroter": lambda invocation, _: editing.renumber_citations(invocation.session),
    "/masques": _masks,
    "/images": _pictures,
    "/lire": _read,
    "/note": _note,
    "/ecarter": _set_aside,
    "/autoriser": _allow,
    "/reference": _reference,
}
NEED_TEXT = ("/lire", "/ecrire", "/sources", "/confirmer", "/note", "/ecarter", "/autoriser")


def run_slash_command(line: str, invocation: Invocation) -> None:
    name, *text = line.split(maxsplit=1)
    name = name.lower().replace("é", "e")
    if name not in COMMANDS:
        raise RapportError(f"{name} est inconnue : voir /help.")
    if name in NEED_TEXT and not text:
        raise RapportError(f"{name} attend un texte : voir /help.")
    COMMANDS[name](invocation, "".join(text))
