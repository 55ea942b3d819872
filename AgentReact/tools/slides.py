"""The defence's tools: the one that hands a request over to the speaker, and the speaker's own."""

from collections.abc import Sequence
from dataclasses import replace

from AgentReact.report.gates import without_private_passages
from AgentReact.report.merging.three_way import line_diff
from AgentReact.report.restoring import with_private_passages
from AgentReact.report.slides import QUESTIONS_FILE, SLIDES_FILE, Deck, DefenceOrder, Redo
from AgentReact.tools.base import Call, Effect, Injected, Need, Proposal, Result, tool
from AgentReact.tools.mending import Fix, defences, fixed, returned_under
from RAG.workspace.errors import BadInput

SLIDES, QUESTIONS = "Soutenance", "Questions du jury"  # as the subjects of proposals
KEPT_IN_A_REVISION = 0.5  # of a text's lines: with more of them unchanged, the student is shown a diff


@tool(Effect.MEMO, None, Need.A_PART, Need.A_CHOICE)
def prepare_defence(call: Injected, minutes: int = 0, redo: Redo = "nothing", instruction: str = "") -> Result:
    return Result("Le programme s'en charge.", defence=DefenceOrder(minutes, redo, instruction))


def _propose_file(call: Call, file: str, title: str, subject: str, content: str) -> Proposal:
    """Propose `content` for a file of the defence: as a diff if it is a revision, or else whole."""
    before, _ = without_private_passages(call.store.text(file), call.snapshot.notes.mask)
    if content.strip() == before.strip():
        raise BadInput(f"{file} a déjà exactement ce texte.")
    lines = [line for line in content.split("\n") if line.strip()]
    is_a_revision = sum(line in before for line in lines) > KEPT_IN_A_REVISION * len(lines)
    verb = "Remplacer" if before.strip() else "Écrire"
    if is_a_revision:
        verb = "Réviser"
    title = f"{verb} {'la soutenance' if file == SLIDES_FILE else 'les questions du jury'} : {title}"
    if before.strip() and not is_a_revision:
        title += " (vos retouches aussi ; /undo rend la version actuelle)"
    elif call.snapshot.notes.mask(before) != before:
        title += " (une donnée sensible y sera masquée)"
    diff = line_diff(before, content) if is_a_revision else ""
    is_a_talk = file == SLIDES_FILE
    return Proposal(title, content.strip(), diff, part=subject, base=before, place=(subject, ""), is_a_talk=is_a_talk)


def propose_slides(call: Call, content: str) -> Proposal:
    deck = Deck(content)
    counts = [f"{len(deck.talk)} diapositives"]
    if deck.spoken_minutes:
        counts.append(f"{deck.spoken_minutes:.0f} minutes")
    if spares := len(deck.slides) - len(deck.talk):
        counts.append(f"et {spares} {'diapositives' if spares > 1 else 'diapositive'} en réserve")
    return _propose_file(call, SLIDES_FILE, ", ".join(counts), SLIDES, content)


def _save(call: Call, file: str) -> str:
    text = with_private_passages(f"{call.approved_text}\n", call.store.text(file), call.snapshot.notes.mask)
    call.store.apply(call.key, text, file=file)
    return f"{file} est écrit."


@tool(Effect.DEFENCE, propose_slides, Need.THE_SPEAKER)
def write_slides(call: Injected, content: str) -> str:
    return _save(call, SLIDES_FILE)


def _propose_questions(call: Call, content: str) -> Proposal:
    count = content.count("\n## ")
    return _propose_file(call, QUESTIONS_FILE, f"{count} questions", QUESTIONS, content)


@tool(Effect.DEFENCE, _propose_questions, Need.THE_SPEAKER)
def write_questions(call: Injected, content: str) -> str:
    return _save(call, QUESTIONS_FILE)


def _propose_mending(call: Call, fixes: Sequence[Fix]) -> Proposal:
    draft = returned_under(SLIDES, call.sent_back)
    return replace(propose_slides(call, fixed(draft, fixes)), defences=defences(draft, fixes))


@tool(Effect.DEFENCE, _propose_mending, Need.THE_SPEAKER)
def mend_slides(call: Injected, fixes: Sequence[Fix]) -> str:
    return _save(call, SLIDES_FILE)


def _rearranged(call: Call, slide: int, target: int | None, after: bool) -> str:
    """Return the slides' text with `slide` moved beside `target`, or removed if there is no target."""
    deck = Deck(call.store.text(SLIDES_FILE))
    movable = range(1, len(deck.slides))  # all but the cover
    if slide == target or slide not in movable or (target is not None and target not in movable):
        raise BadInput("cette diapositive n'existe pas, ou ne peut pas bouger.")
    return deck.rearranged(slide, target, after)


def _propose_move(call: Call, slide: int, target: int | None, after: bool) -> Proposal:
    before = call.store.text(SLIDES_FILE)
    moved = _rearranged(call, slide, target, after)
    titles = ("\n".join(page.title for page in Deck(text).slides) for text in (before, moved))
    title = f"{'Retirer' if target is None else 'Déplacer'} « {Deck(before).slides[slide].title} »"
    return Proposal(title, diff=line_diff(*titles), part=SLIDES, base=before)


@tool(Effect.DEFENCE, _propose_move, Need.THE_SPEAKER)
def move_slide(call: Injected, slide: int, target: int | None = None, after: bool = False) -> str:
    call.store.apply(call.key, _rearranged(call, slide, target, after), file=SLIDES_FILE)
    return f"{SLIDES_FILE} est écrit."
