"""`rapport check`: hold the report, or any draft, against the notes."""

from dataclasses import asdict
from typing import Any

from AgentReact.cli.commands.status import show_coverage
from AgentReact.cli.findings import show_findings, show_remarks, show_unknown_names
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.cli.views import print_json
from AgentReact.session.checking import CheckResult, check, confirm_and_check
from AgentReact.session.editing import follow_shifts
from AgentReact.session.reading import warn_of_reading
from RAG.workspace.errors import RapportError

READERS = {
    "quoted": "reprises mot pour mot de vos notes",
    "model": "lues par le modèle de langue",
    "student": "confirmées par vous",
    "rules": "vérifiées pour leurs citations, noms, chiffres et dates, mais pas pour leur sens",
}


def _as_json(result: CheckResult) -> dict[str, Any]:
    return {
        "findings": [finding.to_json() for finding in result.checked.findings],
        "doubts": [doubt.to_json() for doubt in result.checked.doubts],
        "unknown_names": result.checked.unknown_names,
        "weeks_missing": result.coverage.gaps.weeks,
        "topics_missing": result.coverage.gaps.topics,
        "weeks_without_notes": result.coverage.weeks_without_notes,
        "judged": result.checked.counts,
        "form": [remark.to_json() for remark in result.form],
        "rules_unmet": list(map(asdict, result.unmet_rules)),
    }


def _show_what_was_judged(result: CheckResult, terminal: Terminal) -> None:
    checked = result.checked
    counts = [f"- {count} {READERS[reader]}" for reader, count in checked.counts.items() if count]
    terminal.say("\n".join([f"\nPhrases vérifiées : {len(checked.sentences)}", *counts]))
    unchecked = ["titres", "code", "formules", "images", *(f"« {title} »" for title in result.unchecked_parts)]
    terminal.say(f"Non vérifiés : {', '.join(unchecked)}.", "dim")
    if checked.counts["rules"]:
        terminal.say(
            "Une note mal comprise ou une cause inventée peut passer : relisez avec "
            "« /sources PARTIE », ou lancez « rapport check --model » avec un grand modèle.",
            "yellow",
        )


def show_check(result: CheckResult, terminal: Terminal) -> None:
    shown = _as_json(result)
    findings, doubts = shown["findings"], shown["doubts"]
    show_findings(terminal, findings, doubts, with_lines=True)
    if not findings:
        terminal.say("\nAucun écart relevé. Cela ne prouve pas que tout est vrai : relisez avant de rendre.", "green")
    if any(finding["number"] for finding in findings + doubts):
        terminal.say("\nSi la phrase N est exacte : « /confirmer N », ou « rapport check --confirm N ».", "dim")
    show_unknown_names(terminal, result.checked.unknown_names)
    show_remarks(terminal, "Forme", "yellow", shown["form"], with_lines=True)
    if result.unmet_rules:
        terminal.say(f"\nConsignes de l'école pas encore tenues ({len(result.unmet_rules)})", "bold yellow")
    for rule in result.unmet_rules:
        terminal.say(f"• {rule.message}", "yellow")
        terminal.say(f"    {rule.source} : « {rule.sentence} »", "dim")
    _show_what_was_judged(result, terminal)
    show_coverage(result.coverage, terminal)


def run(invocation: Invocation) -> int:
    session, arguments = invocation.session, invocation.arguments
    warn_of_reading(session)
    follow_shifts(session)
    if arguments.confirm and arguments.json:
        raise RapportError("--confirm répond en clair : retirez --json.")
    if arguments.confirm:
        result = confirm_and_check(session, arguments.confirm, arguments.file, arguments.model)
    else:
        result = check(session, arguments.file, arguments.model)
    if arguments.json:
        print_json(_as_json(result))
    else:
        show_check(result, invocation.terminal)
    return int(bool(result.checked.findings))
