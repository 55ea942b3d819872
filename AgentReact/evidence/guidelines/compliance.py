"""Whether the report meets one of the school's rules."""

from collections.abc import Callable

from AgentReact.evidence.guidelines.rule import SchoolRule
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.kinds import Kind
from AgentReact.report.layout import CENTIMETRE, SERIF, Layout
from AgentReact.report.pages import Pages
from AgentReact.report.titles import title_key

LENGTH_TOLERANCE = 0.15  # how far a report may be from a rule that gives a single number of pages


def allows(rule: SchoolRule, pages: int) -> bool:
    """Tell whether a rule on the length allows this many pages."""
    least, most = rule.bounds
    if least == most:
        least, most = round((1 - LENGTH_TOLERANCE) * least), round((1 + LENGTH_TOLERANCE) * most)
    return least <= pages <= (most or pages)


def _outline_breach(rule: SchoolRule, snapshot: Snapshot) -> str:
    """Name the missing parts. A part of the same kind will do, and any mission if the outline has only one."""
    report = snapshot.report
    wanted = {title: report.kinds.of(title).kind for title in rule.value}
    titles = {title_key(part.title) for part in report.parts}
    kinds = {part.kind for part in report.top_parts}
    if list(wanted.values()).count(Kind.MISSION) > 1:
        kinds.discard(Kind.MISSION)
    absent = [f"« {title} »" for title, kind in wanted.items() if title_key(title) not in titles and kind not in kinds]
    return f"il manque {', '.join(absent)}" if absent else ""


def _layout_breach(rule: SchoolRule, snapshot: Snapshot) -> str:
    page = Layout().under(snapshot.notes.stage.export)
    margins = [round(side / CENTIMETRE, 2) for side in page.margins]
    actual = {"police": page.font or SERIF, "taille": page.size, "interligne": page.spacing}
    actual["marges"] = margins if len(set(margins)) > 1 else margins[0]
    is_another_allowed_font = rule.key == "police" and page.font and page.font.lower() in rule.sentence.lower()
    is_met = actual.get(rule.key, rule.value) == rule.value or is_another_allowed_font
    return "" if is_met else "l'export ne l'applique pas encore (« rapport rules »)"


def breach_of(rule: SchoolRule, snapshot: Snapshot, pages: Callable[[], Pages]) -> str:
    """Say how the report falls short of the rule, or nothing if it meets it."""
    if rule.key == "pages":
        return (
            "" if allows(rule, pages().body) else f"le rapport en a {pages().body}, de l'introduction à la conclusion"
        )
    if rule.key == "redaction":
        is_met = rule.value != "etudiant" or snapshot.notes.stage.rapport.redaction
        return "" if is_met else "vous n'avez pas dit qui rédige (« rapport rules »)"
    if rule.key == "plan_impose":
        return _outline_breach(rule, snapshot)
    return _layout_breach(rule, snapshot)
