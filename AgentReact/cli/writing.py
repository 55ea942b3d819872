"""Writing a part in one's own editor, with its notes, answers and questions below it."""

from AgentReact.cli.invocation import Invocation
from AgentReact.session.hand_edits import edit_part, passage_to_edit
from AgentReact.session.part_material import PartMaterial, material_for, planned_title
from RAG.workspace.errors import NeedsAgreement

RULE = "════"
DIVIDER = f"{RULE} Écrivez au-dessus de cette ligne. Ce qui suit n'entre pas dans le rapport. {RULE}"


def _as_text(material: PartMaterial) -> str:
    blocks = [f"Longueur visée : {material.words} mots."] if material.words else []
    blocks += [f"À se demander : {question}" for question in material.questions]
    blocks += [f"{question}\nVotre réponse : {answer}" for question, answer in material.answers]
    return "\n\n".join(blocks + [f"{where} : {text}" for where, text in material.notes])


def write_by_hand(invocation: Invocation, name: str) -> None:
    session, terminal = invocation.session, invocation.terminal
    title = planned_title(session, name)
    base, material = passage_to_edit(session, title), _as_text(material_for(session, title))
    edited = terminal.edit(f"{base}\n\n\n{DIVIDER}\n\n{material}\n", long=True) or ""
    text = edited.partition(RULE)[0].removesuffix(f"{material}\n").strip()  # The divider may have been deleted.
    if not text or text == base:
        terminal.say(
            "Rien n'a changé." if text or not base else "Rien n'a changé : un texte vide ne retire pas une partie."
        )
        return
    try:
        edit_part(session, title, base, text)
    except NeedsAgreement as question:
        if not session.confirms(str(question)):
            terminal.say(f"Voici votre version, à recopier :\n{text}")
            return
        edit_part(session, title, base, text, overrides=True)
    terminal.say("C'est dans le rapport ; /undo l'annule.", "green")
