"""Reaching the pages that were asked for with the layout alone, within what schools usually accept."""

from bisect import bisect_left
from collections.abc import Collection
from typing import Any

from AgentReact.report.layout import Layout
from AgentReact.report.pages import TOLERANCE, PageCounter
from RAG.workspace.stage import ExportChoices

Settings = dict[str, Any]  # of `[export]`
# From the densest page to the airiest: the text's size, and its spacing.
LADDER = [(11, 1.1), (11, 1.15), (11, 1.2), *((12, spacing / 100) for spacing in range(110, 151, 5))]
# Each is tried with the whole ladder, until one will do.
VARIANTS: list[Settings] = [{}, {"sauts_de_page": False}, {"sauts_de_page": True}]
VARIANTS += [{"sauts_de_page": False, "taille_images": 70}]
MOST_BLANK = 0.2  # of the pages, in a report that is lengthened. A jury sees through more.


def with_settings(choices: ExportChoices, settings: Settings) -> ExportChoices:
    return ExportChoices.model_validate(choices.model_dump(exclude_unset=True) | settings)


def _room_for_a_letter(size_and_spacing: tuple[float, float]) -> float:
    size, spacing = size_and_spacing
    return size * size * spacing


def _rungs(choices: ExportChoices, imposed: Collection[str]) -> list[Settings]:
    """List the settings to try, the densest first. Each holds only what differs from the present ones."""
    present = Layout().under(choices)
    pairs = {
        (present.size if "taille" in imposed else size, present.spacing if "interligne" in imposed else spacing)
        for size, spacing in LADDER
    }
    rungs = []
    for size, spacing in sorted(pairs | {(present.size, present.spacing)}, key=_room_for_a_letter):
        changes = {"taille": (size, present.size), "interligne": (spacing, present.spacing)}
        rungs.append({key: new for key, (new, old) in changes.items() if new != old})
    return rungs


def fitting_settings(asked: int, choices: ExportChoices, imposed: Collection[str], count: PageCounter) -> Settings:
    """Find the settings that bring the report closest to the pages `asked`, with few calls to `count`.

    Whether chapters start a page, and then the pictures, are changed only if the size and the spacing are not enough.
    """

    def excess(settings: Settings) -> int:
        return count(with_settings(choices, settings)).body - asked

    def is_padded(settings: Settings) -> bool:
        return excess({}) < 0 and count(with_settings(choices, settings)).blank_share > MOST_BLANK

    best: Settings = {}
    for variant in VARIANTS:
        if abs(excess(best)) <= TOLERANCE:
            break
        allowed = {key: value for key, value in variant.items() if key not in imposed}
        rungs = [rung | allowed for rung in _rungs(choices, imposed)]
        above = bisect_left(rungs, 0, key=excess)
        closest = [rung for rung in rungs[max(0, above - 1) : above + 1] if not is_padded(rung)]
        best = min([best, *closest], key=lambda settings: abs(excess(settings)))
    return best
