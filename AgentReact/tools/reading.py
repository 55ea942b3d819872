"""The tools that only read: the notes, the summaries, the report, offloaded results and skills."""

import posixpath
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from AgentReact.agent.briefing import CHARACTERS_PER_TOKEN
from AgentReact.evidence.dossier import evidence
from AgentReact.evidence.summaries import overview
from AgentReact.prompts import as_data, prompt
from AgentReact.prompts.skills import PLAN_SKILL, find_skill, skill_names
from AgentReact.report.citations import cite, keys_for
from AgentReact.report.kinds import title_key
from AgentReact.tools.base import Call
from RAG.language.text import number_ranges
from RAG.workspace.errors import BadInput
from RAG.workspace.files import read_text

NOTES = "documents_projet"
REPHRASINGS = 2
HITS = 4
LONGEST_PAGE = 24_000


def _room(call: Call) -> int:
    """How many characters one result may have, and still be read in this window."""
    return min(LONGEST_PAGE, call.context.window * CHARACTERS_PER_TOKEN // 5)


def _readable(call: Call) -> dict[str, Path | None]:
    """Every path that the model may read. Its own path is only ever looked up here, never opened."""
    workspace = call.context.desk.workspace
    files: dict[str, Path | None] = {f"{NOTES}/{name}": None for name in call.context.desk.notes.journal.sources}
    root = workspace.root.resolve()
    for path in [
        *sorted(workspace.summaries.glob("[!.]*")),
        workspace.report,
        workspace.complements,
        *sorted(workspace.offloaded.glob("*.txt")),
    ]:
        relative = path.relative_to(workspace.root)
        if path.is_file() and path.resolve() == root / relative:  # no link on the way
            files[relative.as_posix()] = path
    return files


def _normal(path: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", path.strip()).replace("\\", "/")).removeprefix("AgentReact/")


def _paged(text: str, page: int, room: int) -> str:
    pages = max(1, -(-len(text) // room))
    if not 1 <= page <= pages:
        raise BadInput(f"ce texte a {pages} page(s).")
    follows = f" : la suite avec page={page + 1}" if page < pages else ""
    return as_data(text[(page - 1) * room : page * room]) + (
        f"\nPage {page} sur {pages}{follows}." if pages > 1 else ""
    )


def list_files(call: Call, folder: str = ".") -> str:
    prefix = "" if _normal(folder) == "." else f"{_normal(folder)}/"
    names = [name for name in _readable(call) if name.startswith(prefix)]
    if not prefix:
        names = list(dict.fromkeys(name.partition("/")[0] for name in names if not name.startswith(".")))
    if not names or prefix == ".rapport/":
        raise BadInput(
            f"« {folder} » est vide ou inaccessible. Dossiers lisibles : {NOTES}, rapports_resumes, rapport."
        )
    listed = "\n".join(names)
    return as_data(listed if len(listed) <= _room(call) else listed[: _room(call)].rpartition("\n")[0] + "\n…")


def read_file(call: Call, path: str, page: int = 1) -> str:
    notes, files = call.context.desk.notes, _readable(call)
    name = next((name for name in (_normal(path), f"{NOTES}/{_normal(path)}") if name in files), None)
    if name is None:
        reason = notes.journal.skipped.get(
            _normal(path).removeprefix(f"{NOTES}/"), "introuvable, ou hors des dossiers lisibles"
        )
        raise BadInput(f"« {path} » : {reason}. list_files donne les fichiers lisibles.")
    file = files[name]
    text = notes.mask(read_text(file)) if file else notes.journal.text_of(name.removeprefix(f"{NOTES}/"))
    return _paged(text, page, _room(call))


def search_in_files(call: Call, query: str, weeks: Sequence[int] = ()) -> str:
    notes = call.context.desk.notes
    if not query.strip():
        raise BadInput("la requête est vide.")
    tried = [query]
    hits = notes.search(query, HITS, weeks)
    if not hits:
        raise BadInput(f"aucune note pour ces semaines. Il y en a pour : {number_ranges(notes.journal.weeks)}.")
    while all(hit.weak for hit in hits) and len(tried) <= REPHRASINGS:
        other = call.context.writer.rephrase(tried)
        if not other or other in tried:
            break
        tried.append(other)
        found = notes.search(other, HITS, weeks)
        if not all(hit.weak for hit in found):
            hits = found
    lines = [
        f"{cite(keys_for(hit.passage))} {hit.passage.source}{' (faible)' * hit.weak} : {hit.passage.text}"
        for hit in hits
    ]
    lines += [f"Reformulations essayées : {' ; '.join(tried[1:])}"] if tried[1:] else []
    verdict = f"\n{prompt('replies/nothing_found')}" if all(hit.weak for hit in hits) else ""
    return as_data("\n".join(lines)[: _room(call)]) + verdict


def get_skill(call: Call, name: str) -> str:
    if not (skill := find_skill(name)):
        raise BadInput(f"skill inconnu. Il y a : {', '.join(skill_names())}.")
    if skill[0] != PLAN_SKILL:
        return skill[1]
    return f"{skill[1]}\n{as_data(overview(call.context.desk.notes, _room(call)))}"


def read_part(call: Call, title: str, page: int = 1) -> str:
    desk = call.context.desk
    outline = desk.report.read()
    planned = next((section for section in desk.remaining if title_key(section.title) == title_key(title)), None)
    if planned:
        return f"Reste à écrire : {planned.line()}\n{evidence(planned, desk, _room(call))}"
    part = outline.require(title)
    return _paged(
        f"{part.label} ({len(outline.body(part).split())} mots)\n\n{desk.notes.mask(outline.body(part))}",
        page,
        _room(call),
    )
