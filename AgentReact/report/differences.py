"""Saying in a few words how two versions of the report differ."""

from AgentReact.report.outline import Outline

MOST_NAMED = 4  # changes in one description


def _bodies_by_title(text: str) -> dict[str, str]:
    """Return the text of each top-level part, by its title."""
    outline = Outline(text)
    return {part.title: outline.body(part) for part in outline.top_parts}


def describe_change(before: str, after: str) -> str:
    """Name what changed in a French phrase, such as `l'ajout de « Conclusion »`."""
    old, new = _bodies_by_title(before), _bodies_by_title(after)
    changes = [f"l'ajout de « {title} »" for title in new if title not in old]
    changes += [f"le retrait de « {title} »" for title in old if title not in new]
    changes += [f"la révision de « {title} »" for title in new if title in old and old[title] != new[title]]
    if len(changes) > MOST_NAMED:
        changes[MOST_NAMED - 1 :] = [f"les changements de {len(changes) - MOST_NAMED + 1} autres parties"]
    if changes:
        return ", ".join(changes)
    if list(old) != list(new):
        return "le nouvel ordre des parties"
    return "le changement du plan ou des commentaires" if before == after else "le changement du début du rapport"
