"""The internship's tools, each under one name, and whether the student used it or only looked at it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.summaries import Summaries
from RAG.language.names import is_common
from RAG.language.negation import rejected_terms
from RAG.language.terms import terms
from RAG.language.text import fold, words
from RAG.workspace.paths import Workspace

VERSION = re.compile(r" v?\d[\d.]*$")
WEIGHS = re.compile(
    r"\b(?:hesit|aurait|envisag|compar|cit[ee]\b|candidat|alternative|etudi[ee]|banc d'essai|consider"
    r"|(?:regarde|survole|looked at) [^ ]+(?:,|$))"
)
Use = Literal["used", "dropped", "looked_at"]
SHORTEST_PREFIX = 6  # `Postgres` is `PostgreSQL`, and `Java` is not `JavaScript`.


@dataclass(frozen=True)
class UsedTool:
    spellings: tuple[str, ...]  # the usual one first
    weeks: frozenset[int]
    use: Use = "used"

    @property
    def name(self) -> str:
        return self.spellings[0]

    def count_in(self, text: str) -> int:
        return len(re.findall(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, self.spellings))})(?!\w)", text))


def _key(name: str) -> str:
    """`Node.js`, `NodeJS 18` and `node` have the same."""
    return re.sub(r"[^\w+#]", "", fold(VERSION.sub("", name))).removesuffix("js")


def _is_a_plain_noun(name: str) -> bool:
    """`Balance du quai` and `fiches de prod` are things of the notes, and no tool's name."""
    return name.islower() and is_common(name.split()[0])


def _merged(listed: dict[str, set[int]], text: str) -> list[UsedTool]:
    single = sorted({_key(name) for name in listed if len(words(VERSION.sub("", name))) == 1}, key=len, reverse=True)
    groups = defaultdict(list)
    for name in (name for name in listed if len(name) > 2 and not _is_a_plain_noun(name)):
        key = _key(name)
        longer = (
            one for one in single if one.startswith(key) and len(key) >= SHORTEST_PREFIX and len(one) - len(key) <= 2
        )
        groups[next(longer, key)].append(name)
    return [
        UsedTool(
            tuple(sorted(names, key=lambda name: (name.islower(), -text.count(name), -len(name)))),
            frozenset().union(*(listed[name] for name in names)),
        )
        for names in groups.values()
    ]


def _use(tool: UsedTool, mentions: list[str]) -> Use:
    """It was only looked at if the notes do nothing but weigh it up or turn it down."""
    is_rejected = [bool(terms(tool.name) & rejected_terms(one)) for one in mentions]
    is_weighed = [bool(WEIGHS.search(fold(one))) or "|" in one for one in mentions]
    if mentions and all(map(max, is_rejected, is_weighed)):
        return "looked_at"
    # `Aucune panne depuis Grafana` gives nothing up.
    return "dropped" if mentions and terms(tool.name) & rejected_terms(mentions[-1], firmly=True) else "used"


def tools_of(workspace: Workspace, snapshot: Snapshot) -> list[UsedTool]:
    statements = [statement.text for statement in snapshot.corpus.statements if statement.weeks]
    folded, found = list(map(fold, statements)), []
    for tool in _merged(Summaries(workspace, snapshot.notes).listed_names()["tools"], "\n".join(statements)):
        names = list(map(fold, tool.spellings))
        near = (text for text, plain in zip(statements, folded, strict=True) if any(name in plain for name in names))
        mentions = list(filter(tool.count_in, near))
        found.append(UsedTool(tool.spellings, tool.weeks, _use(tool, mentions)))
    return found
