"""Moving the written parts into a new outline. No text is ever dropped."""

from collections.abc import Callable

from AgentReact.report.outline import Outline, Part, joined, nested
from AgentReact.report.plan.sections import Plan, Section
from AgentReact.report.titles import title_key


def with_homes(plan: Plan, report: Outline, closeness: Callable[[Part, Section], float]) -> Plan:
    """Assign each written part that the plan does not name to the closest section of its kind, in `takes`."""
    planned = {title_key(section.title) for section in plan}
    takes = {section.title: list(section.takes) for section in plan}
    for part in report.top_parts:
        homes = [section for section in plan if section.kind == part.kind]
        if homes and title_key(part.title) not in planned:
            home = max(homes, key=lambda section: closeness(part, section))
            takes[home.title].append(part.title)
    return [section.model_copy(update={"takes": tuple(takes[section.title])}) for section in plan]


def _section_lines(report: Outline, section: Section, main: Part | None, subsections: list[Part]) -> list[str]:
    """Return a section's heading, the body of its `main` part, and the parts that become its subsections."""
    lines = [f"{'#' * report.top_level} {section.title}"]
    if main:
        if title_key(main.title) == title_key(section.title):
            lines = [report.lines[main.start]]  # The heading stays as it was typed.
        lines += report.lines[main.start + 1 : main.end]
    for part in subsections:
        lines += ["", *nested("\n".join(report.lines[part.start : part.end]), report.top_level)]
    return lines


def rearranged(report: Outline, plan: Plan) -> str:
    """Return the report with its parts in the plan's order.

    A new section that takes a single part renames it. Otherwise the parts that it takes become its subsections.
    A part that has no section stays after the part that it followed.
    """
    unplaced = {title_key(part.title): part for part in reversed(report.top_parts)}
    placed: list[tuple[list[Part], list[str]]] = []  # the old parts and the new lines of each section
    for section in plan:
        main = unplaced.pop(title_key(section.title), None)
        taken = [unplaced.pop(key) for key in map(title_key, section.takes) if key in unplaced]
        if not main and len(taken) == 1:
            main = taken.pop()
        parts = [main, *taken] if main else taken
        if parts:
            placed.append((parts, _section_lines(report, section, main, taken)))
    for previous, part in zip([None, *report.top_parts], report.top_parts, strict=False):
        if not any(part in parts for parts, _ in placed):
            position = next((index + 1 for index, (parts, _) in enumerate(placed) if previous in parts), 0)
            placed.insert(position, ([part], report.lines[part.start : part.end]))
    has_same_order = [parts for parts, _ in placed] == [[part] for part in report.top_parts]
    if has_same_order and not any(section.takes for section in plan):
        return report.text
    opening = report.lines[: report.top_parts[0].start] if report.parts else report.lines
    return joined(opening, *(lines for _, lines in placed)).replace("\n\n\n#", "\n\n#")
