"""The words of the note on the writing. It states only what the history records."""

from collections import defaultdict
from typing import Any

from AgentReact.report.citations import without_citations
from AgentReact.report.outline import Outline
from AgentReact.report.store import EXTRACTIVE, STUDENT, Authorship, ReportStore
from AgentReact.report.uses import model_uses
from RAG.privacy.masking import Masker
from RAG.workspace.paths import Workspace


def _group_of(origin: Authorship | None) -> str:
    if not origin:
        return "unrecorded"
    if origin.writer == STUDENT:
        return "own"
    return "retouched" if origin.is_an_edit else origin.approval


def _what_models_did(workspace: Workspace, origins: list[Authorship], words: dict[str, Any]) -> str:
    done: defaultdict[str, list[str]] = defaultdict(list)
    for use, names in model_uses(workspace).items():
        done[use] += names
    for origin in (origin for origin in origins if origin.writer not in (EXTRACTIVE, STUDENT)):
        done["retouching" if origin.is_an_edit else "drafting"].append(origin.writer)
    if not done:
        return ""
    *jobs, last = (phrase for job, phrase in words["did"].items() if job in done)
    names = sorted({name for names in done.values() for name in names})
    return words["model"].format(
        names=", ".join(names), jobs=f"{', '.join(jobs)}{words['and']}{last}" if jobs else last
    )


def statement_of_use(
    workspace: Workspace, outline: Outline, mask: Masker, words: dict[str, Any]
) -> tuple[str, dict[str, list[str]]]:
    """Return the note's sentences, and the parts' titles under the label of each kind of authorship."""
    origins = {mask.confidential(title): origin for title, origin in ReportStore(workspace).origins().items()}
    writers = {origin.writer for origin in origins.values()}
    by_models = _what_models_did(workspace, list(origins.values()), words)
    sentences = [words["program"], by_models, words["extractive"] if EXTRACTIVE in writers else ""]
    if writers <= {STUDENT}:
        sentences.append(words["no_drafting"])
        return " ".join(filter(None, sentences)), {}
    groups: dict[str, list[str]] = {name: [] for name in words["parts"]}
    for part in outline.top_parts:
        groups[_group_of(origins.get(part.title))].append(without_citations(part.title))
    return " ".join(filter(None, sentences)), {
        words["parts"][name]: titles for name, titles in groups.items() if titles
    }
