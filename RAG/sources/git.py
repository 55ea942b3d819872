"""The messages of a repository's commits. No tree and no file of it is ever opened."""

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
TRAILER = re.compile(r"(?im)^(?:[\w-]+-(?:by|id)|see merge request|\(cherry picked).*$")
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
    name: str
    email: str
    day: date
    message: str  # with no trailer, and empty if it is noise


def _message(raw: str) -> str:
    subject, _, body = TRAILER.sub("", raw).strip().partition("\n")
    said = CONVENTIONAL.sub("", subject)
    is_noise = NOISE.match(fold(said)) or all(word in EMPTY_WORDS or len(word) < 3 for word in words(said))
    return "" if is_noise else "\n".join(filter(None, [subject.strip(), " ".join(body.split())]))


def _text(data: bytes) -> str:
    return data.decode() if data.isascii() else decode(data)


def _commit(commit: Any) -> Commit:
    name, _, email = _text(commit.author).rstrip(">").partition(" <")
    day = datetime.fromtimestamp(commit.author_time + commit.author_timezone, UTC).date()
    return Commit(name, email, day, "" if len(commit.parents) > 1 else _message(_text(commit.message)))


def _walked(repository: Any) -> Iterator[Any]:
    """Go through every branch, since a student's work is often on one that was never merged."""
    branches = (b"HEAD", b"refs/heads/", b"refs/remotes/")
    seen = {target for name, target in repository.get_refs().items() if name.startswith(branches)}
    waiting, shallow = sorted(seen), repository.get_shallow()
    while waiting:
        yield (commit := repository[waiting.pop()])
        parents = [] if commit.id in shallow else [parent for parent in commit.parents if parent not in seen]
        seen.update(parents)
        waiting += parents
        if len(seen) > MAX_COMMITS:
            raise Unreadable(f"plus de {MAX_COMMITS} commits : faites-en un clone récent (git clone --shallow-since)")


@dataclass(frozen=True)
class History:
    commits: list[Commit]  # the oldest first
    user: list[str]  # the name and the address that git is set to sign with there


def read_history(path: Path) -> History:
    from dulwich.errors import NotGitRepository
    from dulwich.repo import Repo

    try:
        with Repo(str(path)) as repository:
            stack = reversed(repository.get_config_stack().backends)
            user = {key: value for settings in stack for key, value in settings.items((b"user",))}
            commits = sorted(_walked(repository), key=lambda commit: (commit.author_time, commit.commit_time))
            return History(
                list(map(_commit, commits)), [_text(user[key]) for key in (b"name", b"email") if key in user]
            )
    except Unreadable:
        raise
    except NotGitRepository:
        raise Unreadable("ce n'est pas un dépôt git : corrigez « depots » dans stage.toml") from None
    except Exception as error:  # A missing object, a broken pack and a bad setting each have their own.
        raise Unreadable("dépôt git abîmé : clonez-le de nouveau") from error


def history_stamp(path: Path) -> list[int]:
    """It changes when a branch moves."""
    folder = path / ".git" if (path / ".git").is_dir() else path
    places = [folder / "packed-refs", folder / "HEAD", folder / "config", *(folder / "refs").rglob("*")]
    return [place.stat().st_mtime_ns for place in places if place.exists()]
