"""The school's rules: put to the student once, kept in `stage.toml`, and listed for as long as they are not met."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.evidence.guidelines.finding import find_rules, guidelines_of
from AgentReact.evidence.guidelines.outlines import outline_in
from AgentReact.evidence.guidelines.rule import SchoolRule
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.kinds import Kind
from AgentReact.report.layout import CENTIMETRE, SERIF, Layout
from AgentReact.report.titles import title_key
from RAG.language.text import parse_ranges
from RAG.workspace.files import digest, read_json, write_json
from RAG.workspace.stage import update_stage

NAMES = {
    "pages": "Longueur visée : {} pages",
    "plan_impose": "Plan : {}",
    "police": "Police : {}",
    "taille": "Taille : {} points",
    "interligne": "Interligne : {}",
    "marges": "Marges : {} cm",
    "minutes": "Exposé : {} minutes",
}
ABOUT = 0.15  # how far from a single figure a report may be


@dataclass
class Record:
    read: dict[str, list[SchoolRule]] = field(default_factory=dict)  # by a model, under the digest of each text
    decided: dict[str, bool] = field(default_factory=dict)  # by the student, under each rule as it was shown


def _record(invocation: Invocation) -> Record:
    return read_json(invocation.workspace.data / "consignes.json", Record)


def _told(rule: SchoolRule) -> str:
    values = rule.value if isinstance(rule.value, list) else [rule.value]
    return NAMES[rule.key].format(
        " ; ".join(one if isinstance(one, str) else f"{one:g}".replace(".", ",") for one in values)
    )


def _rules(invocation: Invocation, record: Record) -> list[SchoolRule]:
    """A template's headings are an outline, if the guidelines give none."""
    notes = invocation.notes()
    rules, name = find_rules(notes, record.read), notes.stage.export.modele
    if name and not any(rule.key == "plan_impose" for rule in rules):
        from AgentReact.publish.docx.template import Template

        headings = Template(invocation.workspace, name).outline
        if titles := outline_in(headings):
            rules.append(SchoolRule("plan_impose", titles, " / ".join(headings), name))
    return rules


def _have_read(invocation: Invocation, record: Record) -> None:
    """A capable model reads each file once."""
    unread = [text for text in guidelines_of(invocation.notes()).values() if digest(text) not in record.read]
    if unread and invocation.settings.has_model and invocation.teams().current().tutor:
        from AgentReact.interview.guidelines import read_by

        record.read |= {digest(text): read_by(invocation.model, text) for text in unread}
        write_json(invocation.workspace.data / "consignes.json", record)


def _set_value(rule: SchoolRule, invocation: Invocation) -> Any:
    return getattr(getattr(invocation.notes().stage, rule.table), rule.key)


def _wanted(numbers: range, terminal: Terminal) -> Container[int] | None:
    while (answer := terminal.ask("o tout appliquer · n rien · ou les numéros à appliquer : ", fresh=True)) is not None:
        if (word := answer.strip().lower()) in ("o", "oui", "n", "non"):
            return numbers if word[0] == "o" else ()
        if re.fullmatch(r"\d(?:[\d ,;-]|et|à)*", word):
            return parse_ranges(word)
    return None


def offer_rules(invocation: Invocation, again: bool = False) -> bool:
    """Return whether there were any. Unless asked `again`, what the student has set or decided is left alone."""
    terminal, record = invocation.terminal, _record(invocation)
    _have_read(invocation, record)
    found = _rules(invocation, record)
    rules = [one for one in found if again or not (_told(one) in record.decided or _set_value(one, invocation))]
    if not rules:
        return False
    terminal.rule("Les consignes de l'école")
    for number, rule in enumerate(rules, 1):
        terminal.say(f"{number}. {_told(rule)}", "bold")
        terminal.say(f"   {rule.source} : « {rule.sentence} »", "dim")
    numbers = range(1, len(rules) + 1)
    if (wanted := numbers if invocation.arguments.yes else _wanted(numbers, terminal)) is not None:
        for number, rule in enumerate(rules, 1):
            record.decided[_told(rule)] = number in wanted
            if number in wanted:
                update_stage(invocation.workspace.stage, rule.table, rule.key, rule.value)
        write_json(invocation.workspace.data / "consignes.json", record)
    return True


def _length_fault(rule: SchoolRule, snapshot: Snapshot) -> str:
    pages, (least, most) = round(sum(one.pages for one in snapshot.lengths)), rule.bounds
    least, most = (round((1 - ABOUT) * least), round((1 + ABOUT) * most)) if least == most else (least, most)
    is_met = least <= pages <= (most or pages)
    return "" if is_met else f"le rapport en a environ {pages}, de l'introduction à la conclusion"


def _outline_fault(rule: SchoolRule, snapshot: Snapshot) -> str:
    """A part of the same kind will do, and any mission for a title that only says where the work goes."""
    written, kinds = (
        {title_key(part.title) for part in snapshot.report.parts},
        {part.kind for part in snapshot.report.top_parts},
    )
    open_ones = [title for title in rule.value if snapshot.report.kinds.of(title).kind == Kind.MISSION]
    kinds -= {Kind.MISSION} if len(open_ones) > 1 else set()
    absent = [
        one for one in rule.value if title_key(one) not in written and snapshot.report.kinds.of(one).kind not in kinds
    ]
    return f"il manque {', '.join(f'« {title} »' for title in absent)}" if absent else ""


def _fault(rule: SchoolRule, snapshot: Snapshot) -> str:
    if rule.key in ("pages", "plan_impose"):
        return (_length_fault if rule.key == "pages" else _outline_fault)(rule, snapshot)
    page = Layout().under(snapshot.notes.stage.export)
    margins = [round(side / CENTIMETRE, 2) for side in page.margins]
    actual = {"police": page.font or SERIF, "taille": page.size, "interligne": page.spacing}
    actual["marges"] = margins if len(set(margins)) > 1 else margins[0]
    is_another_allowed_font = rule.key == "police" and page.font and page.font.lower() in rule.sentence.lower()
    is_met = actual.get(rule.key, rule.value) == rule.value or is_another_allowed_font
    return "" if is_met else "l'export ne l'applique pas encore (« rapport rules »)"


def unmet_rules(invocation: Invocation, snapshot: Snapshot) -> list[dict[str, str]]:
    """One that the student turned down was misread, or does not bind them."""
    record = _record(invocation)
    faults = (
        (rule, _fault(rule, snapshot)) for rule in _rules(invocation, record) if record.decided.get(_told(rule), True)
    )
    return [
        {"rule": rule.key, "message": f"{_told(rule)} ; {fault}.", "source": rule.source, "sentence": rule.sentence}
        for rule, fault in faults
        if fault
    ]
