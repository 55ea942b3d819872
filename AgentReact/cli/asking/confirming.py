"""The student was there: what they confirm is settled, and what they add is theirs to keep."""

from AgentReact.check.verdicts import Ruling, Standing
from AgentReact.cli.findings import Json, show_findings
from AgentReact.cli.invocation import Invocation
from AgentReact.evidence.sources.complements import add_complement
from AgentReact.InterruptPayload import InterruptPayload
from RAG.language.text import parse_ranges
from RAG.workspace.errors import BadInput

NEW_FACT = 2  # words that the notes lack, in a sentence that the student typed


def offer_to_keep(facts: list[str], invocation: Invocation) -> None:
    """With piped answers there is no question, since it would take the next one's line."""
    terminal = invocation.terminal
    if not facts:
        return
    terminal.say("\n".join(["Ceci vient de vous, et n'est pas dans vos notes :", *(f"- {fact}" for fact in facts)]))
    if not terminal.interactive:
        terminal.say("« /note TEXTE » le garde dans complements.md, où il sert de source.", "dim")
    elif terminal.confirms("Le garder comme source, dans complements.md ?"):
        for fact in facts:
            add_complement(invocation.workspace, fact)
        terminal.say("Gardé dans complements.md.")


def confirm(numbers: str, sentences: list[Json], findings: list[Json], invocation: Invocation) -> list[int]:
    """Settle the sentences that have these numbers, and return the numbers."""
    by_number, wanted = {one["number"]: one for one in sentences}, parse_ranges(numbers)
    if not wanted or not by_number.keys() >= set(wanted):
        raise BadInput(f"Donnez le numéro d'une phrase, de 1 à {len(sentences)}, tel que la vérification le montre.")
    if any(one["kind"] == "citation" and one["number"] in wanted for one in findings):
        raise BadInput("Une citation qui ne désigne rien ne se confirme pas : corrigez-la.")
    chosen = [by_number[number] for number in wanted]
    invocation.checker().memory.settle({one["key"]: Ruling("student", Standing.SUPPORTED) for one in chosen})
    for one in chosen:
        invocation.terminal.say(f"Confirmé : {one['sentence']}", "green")
    offer_to_keep([one["sentence"] for one in chosen if one["standing"] == Standing.ABSENT], invocation)
    return wanted


def check_what_was_typed(payload: InterruptPayload, invocation: Invocation) -> None:
    """Their text is final. What contradicts the notes is pointed out, and what is new may be kept."""
    checker, proposed = invocation.checker(), {one["sentence"] for one in payload.sentences}
    typed = [
        one for one in checker.check(checker.snapshot.draft(payload.answer)).sentences if one.claim.text not in proposed
    ]
    against = [
        one for one in typed if one.verdict.ruling.standing is Standing.CONTRADICTED or one.verdict.has_no_source
    ]
    show_findings(invocation.terminal, [], [finding.to_json() for one in against for finding in one.findings])
    new = [one for one in typed if one.verdict.ruling.faults or len(one.verdict.new_words) >= NEW_FACT]
    offer_to_keep([one.claim.text for one in new if one not in against], invocation)
