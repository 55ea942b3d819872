"""The student's pictures, each with its week, the text around it and the text in it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from RAG.language.text import clip
from RAG.sources.folder import Folder
from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole
from RAG.sources.scans import Scan, Scans
from RAG.weeks.calendar import Calendar
from RAG.weeks.entries import Entry
from RAG.weeks.marks import name_candidate
from RAG.workspace.paths import Workspace

EXIF, TAKEN_AT = 0x8769, 0x9003  # the tags of the EXIF block, and of DateTimeOriginal in it
AROUND = 300  # characters, on each side


@dataclass(frozen=True)
class NotePicture:
    """A picture of the student's, with the words that describe it."""

    path: str  # in the workspace; one that a note holds is there once it has been indexed
    source: str
    week: int | None
    caption: str
    around: str
    text: str
    scan: Scan

    def to_json(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "scan"}


def _text_around(lines: list[Line], index: int) -> str:
    """Join the nearest text before the line at `index` and the nearest text from that line on."""
    before = [line.text[-AROUND:] for line in lines[max(0, index - 6) : index] if line.text]
    after = [clip(line.text, AROUND) for line in lines[index : index + 6] if line.text]
    return " ".join(before[-1:] + after[:1])


def _taken_on(name: str, workspace: Workspace) -> date | None:
    """Return the day on which a photo was taken, from its name or else its EXIF data."""
    from PIL.JpegImagePlugin import JpegImageFile

    try:
        if (written := name_candidate(name).dates) and written[0].year:
            return date(written[0].year, written[0].month, written[0].day)
        with JpegImageFile(workspace.notes / name) as photo:
            return date.fromisoformat(str(photo.getexif().get_ifd(EXIF).get(TAKEN_AT))[:10].replace(":", "-"))
    except (OSError, ValueError, SyntaxError):  # Pillow raises the last for a file that is no JPEG.
        return None


def shown_in(entries: list[Entry], folder: Folder) -> set[str]:
    """Name the files that notes show or that are pages of the journal: the others are loose pictures."""
    names = {entry.source for entry in entries if entry.role is FileRole.JOURNAL}
    for entry in entries:
        targets = (shown.target for line in entry.lines for shown in line.pictures if not shown.key)
        names.update(filter(None, (folder.picture_named(target, entry.source) for target in targets)))
    return names


def absent_pictures(entries: list[Entry], folder: Folder) -> list[str]:
    """Warn of the pictures that notes link to and that the folder lacks, as when only the notes were copied."""
    links = ((entry.source, shown) for entry in entries for line in entry.lines for shown in line.pictures)
    absent = dict.fromkeys(
        shown.target
        for source, shown in links
        if not shown.key and "://" not in shown.target and not folder.picture_named(shown.target, source)
    )
    example = clip(next(iter(absent), ""), 60)
    warning = f"Images que vos notes montrent, et qui manquent : {len(absent)}, dont {example}. Ajoutez-les aux notes."
    return [warning] if absent else []


def _week_of_loose_picture(name: str, workspace: Workspace, calendar: Calendar | None) -> int | None:
    """Return the week that a picture's path names, or else the week of the internship in which it was taken."""
    if weeks := name_candidate(name).weeks:
        return weeks[0]
    if not calendar:
        return None
    day = _taken_on(name, workspace)
    if not day or day < calendar.first_day:
        return None
    week = calendar.week_of(day)
    return week if week <= calendar.week_of(calendar.last_day) else None


def _placed_pictures(
    entries: list[Entry], used: set[str], folder: Folder, workspace: Workspace, calendar: Calendar | None
) -> Iterator[NotePicture]:
    """Yield the pictures that the entries show, then the loose ones. The text inside them is not read yet."""
    notes = workspace.notes.name
    copies = workspace.pictures.relative_to(workspace.root).as_posix()
    for entry in entries:
        week = next(iter(entry.weeks), None)
        for index, line in enumerate(entry.lines):
            for shown in line.pictures:
                if shown.key:
                    path, scan = f"{copies}/{shown.key}.png", Scan(entry.source, shown.key, shown.load)
                elif name := folder.picture_named(shown.target, entry.source):
                    path, scan = f"{notes}/{name}", folder.pictures[name]
                else:
                    continue
                yield NotePicture(path, entry.source, week, shown.caption, _text_around(entry.lines, index), "", scan)
    for name, scan in folder.pictures.items():
        if name not in used:
            week = _week_of_loose_picture(name, workspace, calendar)
            yield NotePicture(f"{notes}/{name}", name, week, "", "", "", scan)


def find_pictures(
    entries: list[Entry], used: set[str], folder: Folder, workspace: Workspace, calendar: Calendar | None, scans: Scans
) -> list[NotePicture]:
    """List the pictures with the text read in them. A repeated picture, such as a logo, is listed once."""
    placed = list(_placed_pictures(entries, used, folder, workspace, calendar))
    first = {picture.path: picture for picture in reversed(placed)}
    pictures = list(reversed(first.values()))
    return [
        replace(picture, text=" ".join(line.text for line in scans.lines(picture.scan) if line.text))
        for picture in pictures
    ]
