"""The school's rules: put to the student once, kept in `stage.toml`, and listed for as long as they are not met."""

from typing import Any

from AgentReact.cli.invocation import Invocation
from AgentReact.evidence.guidelines import Rule, find_rules, outline_in
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.kinds import Kind
from AgentReact.report.layout import CENTIMETRE, SERIF, Layout
from AgentReact.report.titles import title_key
from RAG.language.text import parse_ranges
from RAG.workspace.files import read_json, write_json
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


def _told(rule: Rule) -> str:
    values = rule.value if isinstance(rule.value, list) else [rule.value]
    return NAMES[rule.key].format(
        " ; ".join(one if isinstance(one, str) else f"{one:g}".replace(".", ",") for one in values)
    )


def _rules(invocation: Invocation) -> list[Rule]:
    """A template's headings are an outline, if the guidelines give none."""
    notes = invocation.notes()
    rules, name = find_rules(notes), notes.stage.export.modele
    if name and not any(rule.key == "plan_impose" for rule in rules):
        from AgentReact.publish.docx.template import Template

        headings = Template(invocation.workspace, name).outline
        if titles := outline_in(headings):
            rules.append(Rule("rapport", "plan_impose", titles, " / ".join(headings), name))
    return rules


def _decisions(invocation: Invocation) -> dict[str, bool]:
    return read_json(invocation.workspace.data / "consignes.json", dict[str, bool])


def _set_value(rule: Rule, invocation: Invocation) -> Any:
    return getattr(getattr(invocation.notes().stage, rule.table), rule.key)


def offer_rules(invocation: Invocation, again: bool = False) -> bool:
    """Return whether there were any. Unless asked `again`, what the student has set or decided is left alone."""
    terminal, decided = invocation.terminal, _decisions(invocation)
    rules = [one for one in _rules(invocation) if again or not (_told(one) in decided or _set_value(one, invocation))]
    if not rules:
        return False
    terminal.rule("Les consignes de l'école")
    for number, rule in enumerate(rules, 1):
        terminal.say(f"{number}. {_told(rule)}", "bold")
        terminal.say(f"   {rule.source} : « {rule.sentence} »", "dim")
    answer: str | None = "o" if invocation.arguments.yes else ""
    while answer is not None and not (parse_ranges(answer) or answer.strip().lower() in ("o", "oui", "n", "non")):
        answer = terminal.ask("o tout appliquer · n rien · ou les numéros à appliquer : ", fresh=True)
    for number, rule in enumerate(rules if answer else [], 1):
        decided[_told(rule)] = number in parse_ranges(answer or "") or (answer or "").strip().lower() in ("o", "oui")
        if decided[_told(rule)]:
            update_stage(invocation.workspace.stage, rule.table, rule.key, rule.value)
    write_json(invocation.workspace.data / "consignes.json", decided)
    return True


def _length_fault(rule: Rule, now: Snapshot) -> str:
    pages, (least, most) = round(sum(one.pages for one in now.lengths)), rule.bounds
    least, most = (round((1 - ABOUT) * least), round((1 + ABOUT) * most)) if least == most else (least, most)
    is_met = least <= pages <= (most or pages)
    return "" if is_met else f"le rapport en a environ {pages}, de l'introduction à la conclusion"


def _outline_fault(rule: Rule, now: Snapshot) -> str:
    """A part of the same kind will do, and any mission for a title that only says where the work goes."""
    written, kinds = {title_key(part.title) for part in now.report.parts}, {part.kind for part in now.report.top_parts}
    open_ones = [title for title in rule.value if now.report.kinds.of(title).kind == Kind.MISSION]
    kinds -= {Kind.MISSION} if len(open_ones) > 1 else set()
    absent = [one for one in rule.value if title_key(one) not in written and now.report.kinds.of(one).kind not in kinds]
    return f"il manque {', '.join(f'« {title} »' for title in absent)}" if absent else ""


def _fault(rule: Rule, now: Snapshot) -> str:
    if rule.key in ("pages", "plan_impose"):
        return (_length_fault if rule.key == "pages" else _outline_fault)(rule, now)
    page = Layout().under(now.notes.stage.export)
    margins = [round(side / CENTIMETRE, 2) for side in page.margins]
    actual = {"police": page.font or SERIF, "taille": page.size, "interligne": page.spacing}
    actual["marges"] = margins if len(set(margins)) > 1 else margins[0]
    is_another_allowed_font = rule.key == "police" and page.font and page.font.lower() in rule.sentence.lower()
    is_met = actual.get(rule.key, rule.value) == rule.value or is_another_allowed_font
    return "" if is_met else "l'export ne l'applique pas encore (« rapport rules »)"


def unmet_rules(invocation: Invocation, now: Snapshot) -> list[dict[str, str]]:
    """One that the student turned down was misread, or does not bind them."""
    decided = _decisions(invocation)
    faults = ((rule, _fault(rule, now)) for rule in _rules(invocation) if decided.get(_told(rule), True))
    return [
        {"rule": rule.key, "message": f"{_told(rule)} ; {fault}.", "source": rule.source, "sentence": rule.sentence}
        for rule, fault in faults
        if fault
    ]
