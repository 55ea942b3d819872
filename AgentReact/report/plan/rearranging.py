"""Moving the written parts into a new outline. No text is ever dropped."""

from collections.abc import Callable

from AgentReact.report.outline import Outline, Part, joined, nested
from AgentReact.report.plan.sections import Plan, Section
from AgentReact.report.titles import title_key


def with_homes(plan: Plan, report: Outline, closeness: Callable[[Part, Section], float]) -> Plan:
    """Say which section takes each written part that the plan does not name: the closest of its kind."""
    named, taken = {title_key(one.title) for one in plan}, {one.title: list(one.takes) for one in plan}
    for part in (one for one in report.top_parts if title_key(one.title) not in named):
        if homes := [section for section in plan if section.kind == part.kind]:
            taken[max(homes, key=lambda section: closeness(part, section)).title].append(part.title)
    return [section.model_copy(update={"takes": tuple(taken[section.title])}) for section in plan]


def rearranged(report: Outline, plan: Plan) -> str:
    """A section that takes one part gives it its title. Several become its subsections. Others stay where they were."""
    left = {title_key(part.title): part for part in reversed(report.top_parts)}
    level, placed = report.top_level, list[tuple[list[Part], list[str]]]()
    for section in plan:
        own = left.pop(title_key(section.title), None)
        taken = [left.pop(key) for key in map(title_key, section.takes) if key in left]
        if not own and len(taken) == 1:
            own = taken.pop()
        heading = f"{'#' * level} {section.title}"
        is_unchanged = own and title_key(own.title) == title_key(section.title)
        lines = [report.lines[own.start] if own and is_unchanged else heading]
        lines += report.lines[own.start + 1 : own.end] if own else []
        for part in taken:
            lines += ["", *nested("\n".join(report.lines[part.start : part.end]), level)]
        placed += [([*filter(None, [own]), *taken], lines)] if own or taken else []
    for before, part in zip([None, *report.top_parts], report.top_parts, strict=False):
        if not any(part in parts for parts, _ in placed):
            at = next((at + 1 for at, (parts, _) in enumerate(placed) if before in parts), 0)
            placed.insert(at, ([part], report.lines[part.start : part.end]))
    if [parts for parts, _ in placed] == [[part] for part in report.top_parts] and not any(one.takes for one in plan):
        return report.text
    opening = report.lines[: report.top_parts[0].start] if report.parts else report.lines
    return joined(opening, *(lines for _, lines in placed)).replace("\n\n\n#", "\n\n#")
