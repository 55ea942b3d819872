"""`rapport setup`: choose a model, try it, and write `.env`."""

from AgentReact.cli.invocation import Invocation
from AgentReact.session.model_setup import ModelSetUp, set_up_a_model

TOO_SMALL = (
    "Ce modèle est trop petit pour rédiger sans inventer : le brouillon sera fait de vos propres phrases. "
    "Choisissez-en un de 12 milliards de paramètres ou plus."
)
FEW_CALLS = "Si votre offre permet peu d'appels par jour, mettez LLM_MODE=guided dans .env : il en faut une dizaine."


def _cost(result: ModelSetUp, invocation: Invocation) -> str:
    if not result.note_tokens:
        return f"Placez vos notes dans {invocation.session.workspace.notes} : comptez 500 000 jetons lus par rapport."
    notes = round(result.note_tokens, -2) or result.note_tokens
    total, fresh = round(result.report_tokens, -4), round(result.fresh_tokens, -4)
    return (
        f"Vos notes font environ {notes:_} jetons. Un rapport en lira environ {total:_}, en une quinzaine d'appels ; "
        f"{fresh:_} sont au plein tarif, si le fournisseur met le reste en cache."
    ).replace("_", " ")


def run(invocation: Invocation) -> int:
    terminal, result = invocation.terminal, set_up_a_model(invocation.session)
    terminal.say(f"Réglages écrits dans {result.path}.", "green")
    if result.overridden:
        names = ", ".join(result.overridden)
        terminal.notice(f"Votre environnement définit déjà {names}, qui l'emporte sur .env : retirez cette définition.")
    if result.pastes:
        terminal.say("Lancez « rapport » : un rapport prend six ou sept allers-retours avec votre chat.")
    elif result.is_small:
        terminal.notice(TOO_SMALL)
    elif result.drives_tools:
        terminal.say(_cost(result, invocation))
        terminal.say(FEW_CALLS, "dim")
    elif result.drives_tools is False:
        terminal.say("Il n'appelle pas les outils : la rédaction sera guidée, le programme choisissant chaque étape.")
    return 0
