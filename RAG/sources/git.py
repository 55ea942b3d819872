"""The messages of a repository's commits. No tree of it is ever opened, and no file but its own settings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from RAG.language.lists import word_list
from RAG.language.text import fold, words
from RAG.sources.readers.lines import Unreadable
from RAG.workspace.files import decode

MAX_COMMITS = 50_000
# A line that tools add to a message: `Signed-off-by: …`, `Change-Id: …`.
TRAILER = re.compile(r"(?im)^(?:[\w-]+-(?:by|id)|see merge request|\(cherry picked).*$")
# The prefix of a conventional commit: `fix(api): `.
CONVENTIONAL = re.compile(r"^(?:feat|fix|docs?|chore|refactor|perf|tests?|build|ci|style)(?:\([^()]{0,40}\))?!?: ")
# What tools write, and what says nothing of the work.
NOISE = re.compile(
    r"merge (?:branch|pull|remote|tag|commit)|(?:fixup|squash|amend)! |bump |(?:index on|wip on) |add files via upload"
    r"|(?:initial|first|premier) commit$|(?:update|create|delete|rename) \S+\.\w+(?: to \S+)?$|(?:release "
    r"|version )?v?[\d.]+$"
)
EMPTY_WORDS = word_list("empty_commit_words")


@dataclass(frozen=True)
class Commit:
    """A commit's author, its day in the author's time zone, and its message."""

    name: str
    email: str
    day: date
    id: bytes
    message: str  # with no trailer, and empty if it is noise


def _clean_message(raw: str) -> str:
    """Return the subject, then the body on one line, without trailers. Return "" for a message that is noise."""
    subject, _, body = TRAILER.sub("", raw).strip().partition("\n")
    summary = CONVENTIONAL.sub("", subject)
    is_noise = NOISE.match(fold(summary)) or all(word in EMPTY_WORDS or len(word) < 3 for word in words(summary))
    return "" if is_noise else "\n".join(filter(None, [subject.strip(), " ".join(body.split())]))


def _decode_field(data: bytes) -> str:
    return data.decode() if data.isascii() else decode(data)


def _parse_commit(commit: Any, mailmap: Any) -> Commit:
    name, _, email = (
        _decode_field(mailmap.lookup(commit.author) if b" <" in commit.author else commit.author)
        .rstrip(">")
        .partition(" <")
    )
    day = datetime.fromtimestamp(commit.author_time + commit.author_timezone, UTC).date()
    is_merge = len(commit.parents) > 1
    return Commit(name, email, day, commit.id, "" if is_merge else _clean_message(_decode_field(commit.message)))


def _all_commits(repository: Any) -> Iterator[Any]:
    """Yield the commits of every branch, since a student's work is often on one that was never merged."""
    branches = (b"HEAD", b"refs/heads/", b"refs/remotes/")
    seen = {target for name, target in repository.get_refs().items() if name.startswith(branches)}
    waiting = sorted(seen)
    shallow = repository.get_shallow()
    while waiting:
        commit = repository[waiting.pop()]
        yield commit
        parents = [] if commit.id in shallow else [parent for parent in commit.parents if parent not in seen]
        seen.update(parents)
        waiting += parents
        if len(seen) > MAX_COMMITS:
            raise Unreadable(f"plus de {MAX_COMMITS} commits : faites-en un clone récent (git clone --shallow-since)")


@dataclass(frozen=True)
class History:
    """A repository's commits, and its configured user."""

    commits: list[Commit]  # the oldest first
    user: list[str]  # the name and the address that git is set to sign with there
    submodules: list[Path]  # those that are checked out


def _submodules(path: Path) -> list[Path]:
    from dulwich.config import read_submodules

    listed = read_submodules(path / ".gitmodules") if (path / ".gitmodules").is_file() else ()
    places = (path / _decode_field(place) for place, _, _ in listed)
    return [place for place in places if path.resolve() in place.resolve().parents and (place / ".git").exists()]


def read_history(path: Path) -> History:
    from dulwich.errors import NotGitRepository
    from dulwich.mailmap import Mailmap
    from dulwich.repo import Repo

    try:
        with Repo(str(path)) as repository:
            stack = reversed(repository.get_config_stack().backends)
            user = {key: value for settings in stack for key, value in settings.items((b"user",))}
            commits = sorted(_all_commits(repository), key=lambda commit: (commit.author_time, commit.commit_time))
            mailmap = Mailmap.from_path(str(path / ".mailmap")) if (path / ".mailmap").is_file() else Mailmap()
            identity = [_decode_field(user[key]) for key in (b"name", b"email") if key in user]
            return History([_parse_commit(commit, mailmap) for commit in commits], identity, _submodules(path))
    except Unreadable:
        raise
    except NotGitRepository:
        raise Unreadable("ce n'est pas un dépôt git : corrigez « depots » dans stage.toml") from None
    except Exception as error:  # A missing object, a broken pack and a bad setting each raise their own type.
        raise Unreadable("dépôt git abîmé : clonez-le de nouveau") from error


def history_stamp(path: Path) -> list[int]:
    """Return the modification times of a repository's refs and settings, which change when a branch moves."""
    from dulwich.errors import NotGitRepository
    from dulwich.repo import Repo

    try:
        with Repo(str(path)) as repository:  # A worktree and a submodule keep theirs elsewhere.
            folder = Path(repository.commondir())
    except (NotGitRepository, OSError, ValueError):
        return []
    places = [path / ".mailmap", *(folder / name for name in ("packed-refs", "HEAD", "config"))]
    places += [*folder.glob("refs/**/*"), *folder.glob("modules/*/refs/**/*")]
    return [place.stat().st_mtime_ns for place in places if place.exists()]
