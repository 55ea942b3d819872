"""Reaching the pages that were asked for with the layout alone, within what schools usually accept."""

from bisect import bisect_left
from collections.abc import Callable, Collection
from typing import Any

from AgentReact.report.layout import Layout
from AgentReact.report.pages import TOLERANCE
from RAG.workspace.stage import ExportChoices

Settings = dict[str, Any]  # of `[export]`
# From the densest page to the airiest: the text's size, and its spacing.
LADDER = [(11, 1.1), (11, 1.15), (11, 1.2), *((12, spacing / 100) for spacing in range(110, 151, 5))]
LAST_RESORTS: list[Settings] = [{}, {"sauts_de_page": False}, {"sauts_de_page": True}]
LAST_RESORTS += [{"sauts_de_page": False, "taille_images": 70}]
MOST_PADDING = 0.2  # the share of the pages that page breaks may make up. More would leave pages nearly blank.


def with_settings(choices: ExportChoices, settings: Settings) -> ExportChoices:
    return ExportChoices.model_validate(choices.model_dump(exclude_unset=True) | settings)


def _rungs(choices: ExportChoices, imposed: Collection[str]) -> list[Settings]:
    """List the settings to try, the densest first. Each holds only what differs from the present ones."""
    present = Layout().under(choices)
    pairs = {
        (present.size if "taille" in imposed else size, present.spacing if "interligne" in imposed else spacing)
        for size, spacing in LADDER
    }
    rungs = []
    for size, spacing in sorted(pairs | {(present.size, present.spacing)}, key=lambda pair: pair[0] ** 2 * pair[1]):
        changes = {"taille": (size, present.size), "interligne": (spacing, present.spacing)}
        rungs.append({key: new for key, (new, old) in changes.items() if new != old})
    return rungs


def fitting_settings(
    asked: int, choices: ExportChoices, imposed: Collection[str], count: Callable[[ExportChoices], int]
) -> Settings:
    """Find the settings that bring the report closest to the pages `asked`, with few calls to `count`.

    Whether chapters start a page, and then the pictures, are changed only if the size and the spacing are not enough.
    """

    def excess(settings: Settings) -> int:
        return count(with_settings(choices, settings)) - asked

    if abs(excess({})) <= TOLERANCE:
        return {}
    best: Settings = {}
    for resort in (resort for resort in LAST_RESORTS if resort.keys().isdisjoint(imposed)):
        if resort.get("sauts_de_page") and -excess(best) > MOST_PADDING * asked:
            continue
        rungs = [rung | resort for rung in _rungs(choices, imposed)]
        above = bisect_left(rungs, 0, key=excess)
        best = min([best, *rungs[max(0, above - 1) : above + 1]], key=lambda settings: abs(excess(settings)))
        if abs(excess(best)) <= TOLERANCE:
            break
    return best
