"""The conversation's own commands. None needs a model."""

from collections.abc import Callable

from AgentReact.cli.commands import rules
from AgentReact.cli.commands.check import check_and_tell
from AgentReact.cli.commands.export import export_and_tell
from AgentReact.cli.commands.import_ import import_and_tell
from AgentReact.cli.commands.questions import ask_questions
from AgentReact.cli.commands.rehearse import rehearse
from AgentReact.cli.commands.status import show_plan, show_status
from AgentReact.cli.drafts import show_draft
from AgentReact.cli.findings import show_sources
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.shifts import mend_citations
from AgentReact.cli.terminal import Terminal
from AgentReact.cli.views import show_masked
from AgentReact.evidence.sources.complements import add_complement
from AgentReact.report.store import ReportStore
from RAG.language.text import fold
from RAG.workspace.errors import RapportError
from RAG.workspace.stage import update_stage

HELP = """Écrivez ce que vous voulez : « rédige mon rapport », « raccourcis la partie 3 », une question sur vos notes.

/plan             les parties, écrites et à écrire
/lire PARTIE      le texte d'une partie
/questions        ce que vos notes ne disent pas, et qu'un jury demandera
/consignes        les règles de l'école : plan, longueur, police, marges
/check            vérifie le rapport contre vos notes
/sources PARTIE   chaque phrase de cette partie, à côté de sa source
/confirmer N      la phrase N, signalée par /check, est exacte : ne plus la signaler
/status           avancement, couverture, dépense
/undo             annule le dernier changement (/undo tout : tous ceux de la même demande)
/export           écrit le DOCX et le PDF (/export relecture : avec les sources en notes)
/importer FICHIER reprend un DOCX retouché ou commenté (/export réponse : la copie pour le tuteur)
/soutenance [N]   diapositives et questions du jury, pour N minutes (/repetition vous les pose)
/note TEXTE       garde un fait absent de vos notes, pour qu'il puisse être cité
/ecarter S9; X    ne plus signaler cette semaine ou ce sujet comme manquant ; retirer une lecture
/renumeroter      corrige les citations, quand des semaines ont changé de numéro
/masques          ce qui est caché au modèle (/autoriser TERME le laisse passer)
exit              quitte ; tout reprendra où vous en êtes"""


def _masks(invocation: Invocation, _: str) -> None:
    if not (mask := invocation.snapshot().notes.mask).masked:
        invocation.terminal.say("Rien n'est masqué. Les termes à cacher vont dans stage.toml, sous [confidentialite].")
    show_masked(mask, invocation.terminal)


def _undo_one(store: ReportStore, terminal: Terminal) -> str:
    """Take back one step and name it. Return the id of the request that it served."""
    undone = store.undo()
    terminal.say(f"Annulé : {' ; '.join(undone.changes)}.")
    for path in undone.set_aside:
        terminal.say(f"Vos retouches faites depuis sont gardées dans {path.name}.")
    return undone.request


def _undo(invocation: Invocation, how_much: str) -> None:
    store, terminal = ReportStore(invocation.workspace), invocation.terminal
    undone_request = _undo_one(store, terminal)
    request, left = store.last_request()
    if request != undone_request or not left:
        return
    offer = f"Autres changements de la même demande : {left}."
    if fold(how_much) == "tout" or (terminal.interactive and terminal.confirms(f"{offer} Les annuler aussi ?")):
        for _ in range(left):
            _undo_one(store, terminal)
    else:
        terminal.say(f"{offer} « /undo tout » les annule aussi.", "dim")


def _read(invocation: Invocation, name: str) -> None:
    outline = ReportStore(invocation.workspace, invocation.snapshot().specs).read()
    part = outline.require(name)
    invocation.terminal.rule(part.label)
    show_draft(invocation.terminal, outline.body(part))


def _sources(invocation: Invocation, name: str) -> None:
    checker = invocation.checker()
    part, sentences = (
        checker.snapshot.report.require(name),
        checker.check(checker.snapshot.report).least_supported_first,
    )
    invocation.terminal.rule(part.label)
    show_sources(invocation.terminal, [one.to_json() for one in sentences if part.start < one.claim.line <= part.end])


def _export(invocation: Invocation, how: str) -> None:
    export_and_tell(invocation, "reponse" if "pon" in how or "reply" in how else "relecture" if how else "rapport")


def _note(invocation: Invocation, text: str) -> None:
    add_complement(invocation.workspace, text)
    invocation.terminal.say("Gardé dans complements.md.")


def _list_in_stage(table: str, key: str) -> Callable[[Invocation, str], None]:
    def add(invocation: Invocation, text: str) -> None:
        items = [*invocation.notes().stage.model_dump()[table][key], *filter(None, map(str.strip, text.split(";")))]
        update_stage(invocation.workspace.stage, table, key, list(dict.fromkeys(items)))
        invocation.terminal.say(f"Noté dans stage.toml ({key}).")

    return add


COMMANDS: dict[str, Callable[[Invocation, str], object]] = {
    "/help": lambda invocation, _: invocation.terminal.say(HELP),
    "/aide": lambda invocation, _: invocation.terminal.say(HELP),
    "/plan": lambda invocation, _: show_plan(invocation.snapshot(), invocation.terminal),
    "/status": lambda invocation, _: show_status(invocation),
    "/export": _export,
    "/importer": import_and_tell,
    "/repetition": lambda invocation, _: rehearse(invocation),
    "/check": lambda invocation, _: check_and_tell(invocation),
    "/questions": lambda invocation, _: ask_questions(invocation),
    "/consignes": lambda invocation, _: rules.run(invocation),
    "/sources": _sources,
    "/confirmer": lambda invocation, numbers: check_and_tell(invocation, confirmed=numbers),
    "/undo": _undo,
    "/renumeroter": lambda invocation, _: mend_citations(invocation),
    "/masques": _masks,
    "/lire": _read,
    "/note": _note,
    "/ecarter": _list_in_stage("rapport", "ecartes"),
    "/autoriser": _list_in_stage("confidentialite", "autorises"),
}
NEED_TEXT = ("/lire", "/sources", "/confirmer", "/note", "/ecarter", "/autoriser")


def run_slash_command(line: str, invocation: Invocation) -> None:
    name, *text = line.split(maxsplit=1)
    name = name.lower().replace("é", "e")
    if name not in COMMANDS or (name in NEED_TEXT and not text):
        raise RapportError(f"{name} {'attend un texte' if name in COMMANDS else 'est inconnue'} : voir /help.")
    COMMANDS[name](invocation, "".join(text))
