"""The student's pictures, each with its week, the text around it and the text in it. None is ever sent to a model."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from RAG.language.text import clip
from RAG.sources.folder import Folder
from RAG.sources.readers.lines import Line
from RAG.sources.scans import Scan, Scans
from RAG.weeks.calendar import Calendar
from RAG.weeks.entries import Entry
from RAG.weeks.marks import path_mark
from RAG.workspace.paths import Workspace

EXIF, TAKEN_AT = 0x8769, 0x9003
AROUND = 300  # characters, on each side


@dataclass(frozen=True)
class NotePicture:
    path: str  # in the workspace; one that a note holds is there once it has been indexed
    source: str
    week: int | None
    caption: str
    around: str
    text: str
    scan: Scan

    def to_json(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "scan"}


def _around(lines: list[Line], at: int) -> str:
    before, after = (
        [line.text for line in side if line.text] for side in (lines[max(0, at - 6) : at], lines[at : at + 6])
    )
    return " ".join([*(text[-AROUND:] for text in before[-1:]), *(clip(text, AROUND) for text in after[:1])])


def _taken_on(name: str, workspace: Workspace) -> date | None:
    """A phone writes the day in a photo's name, and in the photo."""
    from PIL.JpegImagePlugin import JpegImageFile

    try:
        if (written := path_mark(name).dates) and written[0].year:
            return date(written[0].year, written[0].month, written[0].day)
        with JpegImageFile(workspace.notes / name) as photo:
            return date.fromisoformat(str(photo.getexif().get_ifd(EXIF).get(TAKEN_AT))[:10].replace(":", "-"))
    except (OSError, ValueError, SyntaxError):  # Pillow raises the last for a file that is no JPEG.
        return None


def shown_in(entries: list[Entry], folder: Folder) -> set[str]:
    """Name the files that notes show or that are notes: the others are loose pictures."""
    shown = ((one, entry.source) for entry in entries for line in entry.lines for one in line.pictures if not one.key)
    names = (folder.picture_named(one.target, source) for one, source in shown)
    return {*filter(None, names), *(entry.source for entry in entries)}


def _placed(
    entries: list[Entry], used: set[str], folder: Folder, workspace: Workspace, calendar: Calendar | None
) -> Iterator[NotePicture]:
    """Their text is left to be read."""
    notes, copies = workspace.notes.name, workspace.pictures.relative_to(workspace.root).as_posix()
    for entry in entries:
        for at, shown in ((at, shown) for at, line in enumerate(entry.lines) for shown in line.pictures):
            told = entry.source, next(iter(entry.weeks), None), shown.caption, _around(entry.lines, at), ""
            if shown.key:
                yield NotePicture(f"{copies}/{shown.key}.png", *told, Scan(entry.source, shown.key, shown.load))
            elif name := folder.picture_named(shown.target, entry.source):
                yield NotePicture(f"{notes}/{name}", *told, folder.pictures[name])
    for name in (name for name in folder.pictures if name not in used):
        week = next(iter(path_mark(name).weeks), None)
        if week is None and calendar and (day := _taken_on(name, workspace)):
            week = (
                calendar.week_of(day)
                if calendar.first_day <= day and calendar.week_of(day) <= calendar.week_of(calendar.last_day)
                else None
            )
        yield NotePicture(f"{notes}/{name}", name, week, "", "", "", folder.pictures[name])


def find_pictures(
    entries: list[Entry], used: set[str], folder: Folder, workspace: Workspace, calendar: Calendar | None, scans: Scans
) -> list[NotePicture]:
    """A logo on every page is one picture."""
    first = {picture.path: picture for picture in reversed(list(_placed(entries, used, folder, workspace, calendar)))}
    pictures = list(reversed(first.values()))
    return [replace(one, text=" ".join(line.text for line in scans.lines(one.scan) if line.text)) for one in pictures]
