"""`rapports_resumes/`: a summary of each week, and the list of tools with their weeks."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from RAG.language.text import clip, fold, number_ranges, stems, words
from RAG.notes import Notes
from RAG.weeks.journal import Week
from RAG.workspace.files import digest, read_json, read_text, write_json, write_text

HEADINGS = {"tools": "Outils", "techniques": "Techniques et sujets", "organisations": "Organisations"}
Names = dict[str, list[str]]  # under the keys of HEADINGS


def _record_path(notes: Notes) -> Path:
    return notes.workspace.data / "preparation.json"


def summary_path(notes: Notes, number: int) -> Path:
    return notes.workspace.summaries / f"semaine_{number:02}.md"


def stale_weeks(notes: Notes) -> list[Week]:
    record = read_json(_record_path(notes), {})
    return [
        week
        for number, week in notes.journal.weeks.items()
        if record.get(str(number), {}).get("text") != digest(week.text) or not summary_path(notes, number).exists()
    ]


def save_summary(notes: Notes, week: Week, summary: str, names: Names) -> None:
    dates = f" (du {week.start:%d/%m/%Y} au {week.end:%d/%m/%Y})" if week.start and week.end else ""
    write_text(summary_path(notes, week.number), f"# Semaine {week.number}{dates}\n\n{summary.strip()}\n")
    # A name that the week does not hold is the model's invention.
    noted = set(stems(week.text))
    real = {
        kind: [clip(name, 60) for name in found if stems(name) and noted.issuperset(stems(name))]
        for kind, found in names.items()
    }
    record = read_json(_record_path(notes), {})
    write_json(_record_path(notes), record | {str(week.number): {"text": digest(week.text), "names": real}})


def listed_names(notes: Notes) -> dict[str, dict[str, set[int]]]:
    """Under each heading, the weeks of each name: those that the writer listed or, failing that, that code finds."""
    record = read_json(_record_path(notes), {})
    listed: dict[str, dict[str, set[int]]] = {kind: defaultdict(set) for kind in HEADINGS}
    spellings: dict[str, tuple[str, str]] = {}

    def add(kind: str, name: str, number: int) -> None:
        kind, name = spellings.setdefault(" ".join(words(name)), (kind, name))
        listed[kind][name].add(number)

    by_writer: dict[int, Any] = {number: record.get(str(number), {}).get("names", {}) for number in notes.journal.weeks}
    for number, names in by_writer.items():
        for kind, found in names.items():
            for name in found:
                add(kind, name, number)
    kinds = {"tool": "tools", "subject": "techniques", "organisation": "organisations"}
    for topic in notes.topics.names + [
        topic for topic in notes.topics.subjects if " " in topic.name and len(topic.weeks) > 1
    ]:
        for number in sorted(topic.weeks & by_writer.keys()):
            if " ".join(words(topic.name)) in spellings or (
                topic.kind in kinds and not any(by_writer[number].values())
            ):
                add(kinds.get(topic.kind, "tools"), topic.name, number)
    return listed


def write_tools_list(notes: Notes) -> None:
    """Also removes the summaries of weeks that the notes no longer have."""
    record = read_json(_record_path(notes), {})
    path = notes.workspace.summaries / "rapport_outils.txt"
    weeks = {str(number): record.get(str(number)) for number in notes.journal.weeks}
    listed = digest(repr(weeks))
    if record.get("listed") == listed and path.exists():
        return
    for number in record.keys() - weeks.keys() - {"listed"}:
        summary_path(notes, int(number)).unlink(missing_ok=True)
    blocks = [
        "\n".join(
            [
                HEADINGS[kind],
                *(
                    f"- {name} : semaine{'s' * (len(found[name]) > 1)} {number_ranges(found[name])}"
                    for name in sorted(found, key=fold)
                ),
            ]
        )
        for kind, found in listed_names(notes).items()
    ]
    write_text(path, "\n\n".join(blocks) + "\n")
    write_json(_record_path(notes), weeks | {"listed": listed})


def overview(notes: Notes, room: int) -> str:
    """All that a plan needs, in `room` characters."""
    lines = []
    if imposed := notes.stage.get("rapport", "plan_impose"):
        lines.append("Plan imposé par l'école : " + " ; ".join(imposed))
    undated = notes.journal.undated[:4]
    lines += [
        f"[@{name}] {clip(notes.journal.text_of(name), min(2500, room // 5 // len(undated)))}" for name in undated
    ]
    lines.append(
        clip("Outils et sujets récurrents : " + ", ".join(topic.name for topic in notes.topics.recurring), room // 12)
    )
    each = max(30, (room - sum(map(len, lines))) // max(1, len(notes.journal.weeks)) - 6)
    for number in notes.journal.weeks:
        path = summary_path(notes, number)
        summary = read_text(path) if notes.workspace.holds(path) else ""
        lines.append(f"S{number} {clip(summary.partition(chr(10))[2], each)}")
    return notes.mask("\n".join(lines))
