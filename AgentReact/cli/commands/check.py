"""`rapport check`: hold the report, or any draft, against the notes."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from AgentReact.check.documents import read_draft
from AgentReact.check.entailment import Entailment
from AgentReact.check.form import broken_diagrams, remarks_on_form
from AgentReact.check.privacy import withheld_passages
from AgentReact.check.verdicts import Checked
from AgentReact.cli.asking.confirming import confirm
from AgentReact.cli.asking.rules import unmet_rules
from AgentReact.cli.commands.status import show_gaps
from AgentReact.cli.findings import show_findings, show_remarks
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.shifts import follow_shifts
from AgentReact.cli.terminal import Terminal
from AgentReact.cli.views import print_json
from AgentReact.evidence.coverage import find_gaps
from AgentReact.publish.typography import WORDS
from AgentReact.report.outline import Outline
from AgentReact.report.store import ReportStore
from RAG.workspace.errors import RapportError

if TYPE_CHECKING:
    from AgentReact.check.judge import Judge

COMPUTED_TITLES = {words[name] for words in WORDS.values() for name in ("schedule", "contents", "figures", "tables")}
READERS = {
    "quoted": "reprises mot pour mot de vos notes",
    "model": "lues par le modèle de langue",
    "entailment": "comparées à leur passage par un petit modèle, qui ne voit qu'une erreur de sens sur deux",
    "student": "confirmées par vous",
    "rules": "vérifiées pour leurs citations, noms, chiffres et dates, mais pas pour leur sens",
}


def _judge(invocation: Invocation) -> "Judge":
    if not invocation.settings.has_model:
        raise RapportError("--model demande un modèle de langue : lancez « rapport setup », ou retirez --offline.")
    if judge := invocation.teams().current().judge:
        return judge
    raise RapportError(
        "Un modèle de cette taille juge mal une phrase : retirez --model, et relisez avec /sources. "
        "S'il a 12 milliards de paramètres ou plus, mettez LLM_SIZE=large dans .env."
    )


def _tell_what_was_judged(checked: Checked, draft: Outline, terminal: Terminal) -> None:
    counts = [f"- {count} {READERS[reader]}" for reader, count in checked.counts.items() if count]
    terminal.say("\n".join([f"\nPhrases vérifiées : {len(checked.sentences)}", *counts]))
    left_alone = [f"« {part.title} »" for part in draft.top_parts if part.spec.checks == "none"]
    terminal.say(f"Non vérifiés : {', '.join(['titres', 'code', 'formules', 'images', *left_alone])}.", "dim")
    if checked.counts["rules"] or checked.counts["entailment"]:
        terminal.say(
            "Une note mal comprise ou une cause inventée peut passer : relisez avec "
            "« /sources PARTIE », ou lancez « rapport check --model » avec un grand modèle.",
            "yellow",
        )


def check_and_tell(
    invocation: Invocation,
    file: Path | None = None,
    as_json: bool = False,
    with_model: bool = False,
    confirmed: str = "",
) -> int:
    terminal = invocation.terminal
    checker = invocation.checker(_judge(invocation) if with_model else Entailment(invocation.encoders, terminal))
    draft = checker.snapshot.draft(read_draft(file, COMPUTED_TITLES)) if file else checker.snapshot.report
    if not draft.text.strip():
        raise RapportError("Il n'y a encore rien à vérifier : lancez « rapport » pour rédiger, ou donnez un fichier.")
    checked = checker.check(draft)
    if confirmed:
        sentences, findings = ([one.to_json() for one in told] for told in (checked.sentences, checked.findings))
        confirm(confirmed, sentences, findings, invocation)
        return check_and_tell(invocation, file, as_json)
    if "[@" not in draft.text:  # A draft that cites nothing was not written to.
        checked = replace(checked, others=[one for one in checked.others if one.fault.kind != "uncited"])
    if not file:
        withheld = withheld_passages(ReportStore(invocation.workspace).text(), checker.snapshot.notes.mask)
        checked = replace(checked, others=checked.others + withheld)
    findings, doubts = ([one.to_json() for one in told] for told in (checked.findings, checked.doubts))
    remarks = [] if file else [*(one for one, _ in broken_diagrams(draft)), *remarks_on_form(draft)]
    form, rules = [one.to_json() for one in remarks], [] if file else unmet_rules(invocation, checker.snapshot)
    if as_json:
        gaps = find_gaps(draft, checker.snapshot.corpus)
        missing = {"weeks_missing": gaps.weeks, "topics_missing": gaps.topics}
        missing["weeks_without_notes"] = checker.snapshot.notes.journal.missing
        others = {"judged": checked.counts, "form": form, "rules_unmet": rules}
        print_json({"findings": findings, "doubts": doubts, **missing, **others})
        return int(bool(findings))
    show_findings(terminal, findings, doubts, lines=True)
    if not findings:
        terminal.say("\nAucun écart relevé. Cela ne prouve pas que tout est vrai : relisez avant de rendre.", "green")
    if any(one["number"] for one in findings + doubts):
        terminal.say("\nSi la phrase N est exacte : « /confirmer N », ou « rapport check --confirm N ».", "dim")
    show_remarks(terminal, "Forme", "yellow", form, lines=True)
    if rules:
        terminal.say(f"\nConsignes de l'école pas encore tenues ({len(rules)})", "bold yellow")
    for rule in rules:
        terminal.say(f"• {rule['message']}", "yellow")
        terminal.say(f"    {rule['source']} : « {rule['sentence']} »", "dim")
    _tell_what_was_judged(checked, draft, terminal)
    show_gaps(draft, checker.snapshot.corpus, terminal)
    return int(bool(findings))


def run(invocation: Invocation) -> int:
    invocation.warn_of_reading()
    follow_shifts(invocation)
    arguments = invocation.arguments
    if arguments.confirm and arguments.json:
        raise RapportError("--confirm répond en clair : retirez --json.")
    return check_and_tell(invocation, arguments.file, arguments.json, arguments.model, arguments.confirm)
