"""The tutors' comments, each a task until the student has approved a line on what was done."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from AgentReact.report.outline import Outline, Part
from AgentReact.report.store import ReportStore
from RAG.language.text import clip, padded, words
from RAG.workspace.editable import own_fingerprints
from RAG.workspace.files import digest, read_json, write_json
from RAG.workspace.paths import Workspace

LONGEST_TOLD, LONGEST_TASK = 2_000, 240  # characters
TELLING_WORDS = 4  # in a row


@dataclass(frozen=True)
class Reply:
    author: str
    text: str


@dataclass(frozen=True)
class Comment:
    author: str
    text: str
    quote: str  # the words that it points at
    headings: tuple[str, ...] = ()  # above those words, the outermost first
    replies: tuple[Reply, ...] = ()
    number: int = 0
    answer: str = ""  # what was done

    @property
    def thread(self) -> str:
        return "\n".join(
            [self.text, *(f"Réponse de {one.author or 'un lecteur'} : {one.text}" for one in self.replies)]
        )

    @property
    def subject(self) -> str:
        return f"Commentaire {self.number}"

    def through(self, mask: Callable[[str], str]) -> "Comment":
        replies = tuple(Reply(mask(one.author), mask(one.text)) for one in self.replies)
        headings = tuple(map(mask, self.headings))
        return Comment(
            mask(self.author), mask(self.text), mask(self.quote), headings, replies, self.number, mask(self.answer)
        )

    def part_in(self, report: Outline) -> Part | None:
        """It is found by its headings or, once those have changed, by its words."""
        for depth in range(len(self.headings), 0, -1):
            titled = [one for one in report.parts if words(one.title) == words(self.headings[depth - 1])]
            titled = [one for one in titled if words(one.top.title) == words(self.headings[0])] or titled
            if len(titled) == 1 and (depth == len(self.headings) or not part_quoting(self.quote, report)):
                return titled[0]
        return part_quoting(self.quote, report)

    def is_at_the_place_of(self, other: "Comment") -> bool:
        shorter, longer = sorted((" ".join(words(one.quote)) for one in (self, other)), key=len)
        return self.headings == other.headings and shorter in longer

    def place(self, report: Outline) -> str:
        return part.name if (part := self.part_in(report)) else "".join(self.headings[-1:])

    def to_json(self, report: Outline) -> dict[str, str]:
        return {"part": self.place(report), "quote": self.quote, "text": self.thread, "author": self.author}

    def told(self, report: Outline, longest: int = LONGEST_TOLD) -> str:
        author = f" de {self.author}" if self.author else ""
        where = f", partie {place}" if (place := self.place(report)) else ""
        quote = f", sur « {clip(self.quote, longest // 3)} »" if self.quote else ""
        return f"{self.subject}{author}{where}{quote} : {clip(self.thread, longest)}"

    def task(self, report: Outline) -> str:
        return self.told(report, LONGEST_TASK)


def part_quoting(text: str, report: Outline) -> Part | None:
    """Find the part that has the most of its runs of words."""
    said = words(text)
    size = min(TELLING_WORDS, len(said))
    runs = {f" {' '.join(said[at : at + size])} " for at in range(len(said) - size + 1)} if said else set()

    def count(part: Part) -> int:
        own = padded(" ".join(report.lines[part.start : part.own_end]))
        return sum(run in own for run in runs)

    best = max(report.parts, key=count, default=None)
    return best if best and count(best) else None


@dataclass(frozen=True)
class Return:
    """One imported file."""

    key: str  # of its change in the history, if it made one: once that is undone, the file no longer counts
    name: str
    version: str = ""  # the export that it was made from
    text: str = ""  # the report, as that file has it
    is_a_review: bool = False  # It has comments or tracked changes.
    is_settled: bool = True  # No conflict was left.
    file: str = ""  # a digest of its bytes
    comments: list[Comment] = field(default_factory=list)


class Returns:
    def __init__(self, workspace: Workspace) -> None:
        self._path = workspace.data / "retours.json"
        self._stored = read_json(self._path, list[Return])
        applied = ReportStore(workspace).keys() if self._stored else set()
        self.all = [one for one in self._stored if not one.key or one.key in applied]

    @property
    def comments(self) -> list[Comment]:
        """One that came back with a new reply takes the place of its earlier self."""
        return sorted(
            {one.number: one for file in self.all for one in file.comments}.values(), key=lambda one: one.number
        )

    def of(self, data: bytes) -> list[Return]:
        """List the imports of this very file that left nothing to decide."""
        return [one for one in self.all if one.file == digest(data) and one.is_settled]

    def unseen(self, found: list[Comment], own_suffix: str, is_our_reply: bool) -> list[Comment]:
        """Number those that are new, or have a new reply. The answers that we wrote are signed with `own_suffix`."""
        known, unseen = self.comments, list[Comment]()
        last = max((one.number for one in known), default=0)
        for comment in found:
            replies = tuple(one for one in comment.replies if not one.author.endswith(own_suffix))
            was_answered = len(replies) < len(comment.replies)
            same = [one for one in known if one.text == comment.text and (one.author == comment.author or is_our_reply)]
            in_place = [one for one in same if one.is_at_the_place_of(comment)]
            if not (earlier := next(iter(in_place or (same if was_answered or is_our_reply else [])), None)):
                unseen.append(replace(comment, replies=replies, number=(last := last + 1)))
                continue
            known.remove(earlier)
            if not set(replies) <= set(earlier.replies):
                unseen.append(replace(comment, replies=replies, number=earlier.number))
        return unseen

    def add(self, file: Return) -> None:
        write_json(self._path, [*(one for one in self._stored if one.file != file.file or one in self.all), file])

    def answer(self, number: int, line: str) -> None:
        for file in self.all:
            file.comments[:] = [replace(one, answer=line) if one.number == number else one for one in file.comments]
        write_json(self._path, self._stored)


def edited_docx(workspace: Workspace) -> Path | None:
    """Return the exported DOCX, if it was saved in an editor and not imported since."""
    path, ours = workspace.report.with_suffix(".docx"), own_fingerprints(workspace)
    data = path.read_bytes() if ours and path.is_file() else b""
    return path if data and digest(data) not in ours and not Returns(workspace).of(data) else None
