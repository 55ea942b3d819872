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

LONGEST_DESCRIPTION, LONGEST_TASK = 2_000, 240  # characters
LEAST_RUNS = 0.15  # of a quotation's runs of words, in the part that it is from
RUN_LENGTH = 4  # words in a row, enough to recognise a quotation


@dataclass(frozen=True)
class Reply:
    """A reader's reply under a comment."""

    author: str
    text: str


@dataclass(frozen=True)
class Comment:
    """A tutor's comment on some words of the report."""

    author: str
    text: str
    quote: str  # the words that it points at
    headings: tuple[str, ...] = ()  # above those words, the outermost first
    replies: tuple[Reply, ...] = ()
    number: int = 0
    answer: str = ""  # what was done

    @property
    def thread(self) -> str:
        replies = [f"Réponse de {reply.author or 'un lecteur'} : {reply.text}" for reply in self.replies]
        return "\n".join([self.text, *replies])

    @property
    def subject(self) -> str:
        return f"Commentaire {self.number}"

    def through(self, mask: Callable[[str], str]) -> "Comment":
        """Return a copy with `mask` applied to all its texts."""
        replies = tuple(Reply(mask(reply.author), mask(reply.text)) for reply in self.replies)
        headings = tuple(map(mask, self.headings))
        return Comment(
            mask(self.author), mask(self.text), mask(self.quote), headings, replies, self.number, mask(self.answer)
        )

    def part_in(self, report: Outline) -> Part | None:
        """Find the commented part by its headings or, once those have changed, by the quoted words."""
        for depth in range(len(self.headings), 0, -1):
            titled = [part for part in report.parts if words(part.title) == words(self.headings[depth - 1])]
            titled = [part for part in titled if words(part.top.title) == words(self.headings[0])] or titled
            if len(titled) == 1 and (depth == len(self.headings) or not part_quoting(self.quote, report)):
                return titled[0]
        return part_quoting(self.quote, report)

    def is_at_the_place_of(self, other: "Comment") -> bool:
        """Tell whether both comments have the same headings, and one's quote contains the other's."""
        shorter, longer = sorted((" ".join(words(comment.quote)) for comment in (self, other)), key=len)
        return self.headings == other.headings and shorter in longer

    def place(self, report: Outline) -> str:
        """Name the commented part, or else the heading that the comment stood under."""
        if part := self.part_in(report):
            return part.name
        return self.headings[-1] if self.headings else ""

    def to_json(self, report: Outline) -> dict[str, str]:
        return {"part": self.place(report), "quote": self.quote, "text": self.thread, "author": self.author}

    def told(self, report: Outline, longest: int = LONGEST_DESCRIPTION) -> str:
        """Describe the comment in French: its number, author, place, quote and thread."""
        author = f" de {self.author}" if self.author else ""
        place = self.place(report)
        where = f", partie {place}" if place else ""
        quote = f", sur « {clip(self.quote, longest // 3)} »" if self.quote else ""
        return f"{self.subject}{author}{where}{quote} : {clip(self.thread, longest)}"

    def task(self, report: Outline) -> str:
        """Describe the comment briefly, as a task of the TODO list."""
        return self.told(report, LONGEST_TASK)


def part_quoting(text: str, report: Outline) -> Part | None:
    """Find the part that contains the most runs of consecutive words of `text`, if that is more than chance gives."""
    quoted = words(text)
    if not quoted:
        return None
    size = min(RUN_LENGTH, len(quoted))
    runs = {f" {' '.join(quoted[start : start + size])} " for start in range(len(quoted) - size + 1)}

    def count_runs(part: Part) -> int:
        part_text = padded(" ".join(report.lines[part.start : part.own_end]))
        return sum(run in part_text for run in runs)

    best = max(report.parts, key=count_runs, default=None)
    return best if best and count_runs(best) >= max(1, LEAST_RUNS * len(runs)) else None


@dataclass(frozen=True)
class Return:
    """An exported report that came back, edited or commented, and was imported."""

    key: str  # of its change in the history, if it made one: once that is undone, the file no longer counts
    name: str
    version: str = ""  # the export that it was made from
    text: str = ""  # the report, as that file has it
    is_a_review: bool = False  # It has comments or tracked changes.
    is_settled: bool = True  # No conflict was left.
    file: str = ""  # a digest of its bytes
    comments: list[Comment] = field(default_factory=list)


class Returns:
    """The imported files and their comments, as kept in `retours.json`. `all` leaves out the undone imports."""

    def __init__(self, workspace: Workspace) -> None:
        self._path = workspace.data / "retours.json"
        self._stored = read_json(self._path, list[Return])
        applied = ReportStore(workspace).keys() if self._stored else set()
        self.all = [file for file in self._stored if not file.key or file.key in applied]

    @property
    def comments(self) -> list[Comment]:
        """The comments in the order of their numbers, each in its latest version."""
        latest = {comment.number: comment for file in self.all for comment in file.comments}
        return [latest[number] for number in sorted(latest)]

    def of(self, data: bytes) -> list[Return]:
        """List the imports of the file with these bytes that left no conflict."""
        return [imported for imported in self.all if imported.file == digest(data) and imported.is_settled]

    def unseen(self, incoming: list[Comment], own_suffix: str, is_our_reply: bool) -> list[Comment]:
        """Number and return the comments that are new or have a new reply.

        The replies that we wrote are left out: their author ends with `own_suffix`.
        """
        known = self.comments
        last_number = max((comment.number for comment in known), default=0)
        unseen: list[Comment] = []
        for comment in incoming:
            replies = tuple(reply for reply in comment.replies if not reply.author.endswith(own_suffix))
            was_answered = len(replies) < len(comment.replies)
            same = [old for old in known if old.text == comment.text and (old.author == comment.author or is_our_reply)]
            candidates = [old for old in same if old.is_at_the_place_of(comment)]
            if not candidates and (was_answered or is_our_reply):
                candidates = same
            if not candidates:
                last_number += 1
                unseen.append(replace(comment, replies=replies, number=last_number))
                continue
            earlier = candidates[0]
            known.remove(earlier)
            if not set(replies) <= set(earlier.replies):
                unseen.append(replace(comment, replies=replies, number=earlier.number))
        return unseen

    def add(self, file: Return) -> None:
        """Record an import, and forget the undone imports of the same file."""
        kept = [stored for stored in self._stored if stored.file != file.file or stored in self.all]
        write_json(self._path, [*kept, file])

    def answer(self, number: int, line: str) -> None:
        """Record what was done about a comment."""
        for file in self.all:
            for index, comment in enumerate(file.comments):
                if comment.number == number:
                    file.comments[index] = replace(comment, answer=line)
        write_json(self._path, self._stored)


def edited_docx(workspace: Workspace) -> Path | None:
    """Return the exported DOCX, if it was saved in an editor and not imported since."""
    path = workspace.report.with_suffix(".docx")
    exported = own_fingerprints(workspace)
    if not exported or not path.is_file():
        return None
    data = path.read_bytes()
    is_edited = bool(data) and digest(data) not in exported
    return path if is_edited and not Returns(workspace).of(data) else None
