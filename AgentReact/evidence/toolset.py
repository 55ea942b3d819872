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
# Words that weigh a tool up without using it: `hésité`, `comparé`, `alternative`.
WEIGHS = re.compile(
    r"\b(?:hesit|aurait|envisag|compar|cit[ee]\b|candidat|alternative|etudi[ee]|banc d'essai|consider"
    r"|(?:regarde|survole|looked at) [^ ]+(?:,|$))"
)
Use = Literal["used", "dropped", "looked_at"]
SHORTEST_PREFIX = 6  # `Postgres` is `PostgreSQL`, and `Java` is not `JavaScript`.


@dataclass(frozen=True)
class UsedTool:
    """A tool that the notes name, with its spellings, its weeks and what the student did with it."""

    spellings: tuple[str, ...]  # the usual one first
    weeks: frozenset[int]
    use: Use = "used"

    @property
    def name(self) -> str:
        return self.spellings[0]

    def count_in(self, text: str) -> int:
        return len(re.findall(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, self.spellings))})(?!\w)", text))


def _key(name: str) -> str:
    """Reduce a tool's name to a key, the same for `Node.js`, `NodeJS 18` and `node`."""
    return re.sub(r"[^\w+#]", "", fold(VERSION.sub("", name))).removesuffix("js")


def _is_a_plain_noun(name: str) -> bool:
    """Tell whether a name is an ordinary lower-case phrase, such as `fiches de prod`, and so not a tool's."""
    return name.islower() and is_common(name.split()[0])


def _merge_spellings(listed: dict[str, set[int]], text: str) -> list[UsedTool]:
    """Group the names that spell the same tool. `text` tells which spelling is the usual one."""
    one_word_keys = {_key(name) for name in listed if len(words(VERSION.sub("", name))) == 1}
    longest_first = sorted(one_word_keys, key=len, reverse=True)
    groups = defaultdict(list)
    for name in listed:
        if len(name) <= 2 or _is_a_plain_noun(name):
            continue
        key = _key(name)
        longer = (
            candidate
            for candidate in longest_first
            if candidate.startswith(key) and len(key) >= SHORTEST_PREFIX and len(candidate) - len(key) <= 2
        )
        groups[next(longer, key)].append(name)
    return [
        UsedTool(
            tuple(sorted(names, key=lambda name: (name.islower(), -text.count(name), -len(name)))),
            frozenset().union(*(listed[name] for name in names)),
        )
        for names in groups.values()
    ]


def _judge_use(tool: UsedTool, mentions: list[str]) -> Use:
    """Tell whether a tool was used, dropped in the end, or only looked at: always weighed up or turned down."""
    if not mentions:
        return "used"
    tool_terms = terms(tool.name)
    if all(tool_terms & rejected_terms(text) or WEIGHS.search(fold(text)) or "|" in text for text in mentions):
        return "looked_at"
    # `Aucune panne depuis Grafana` gives nothing up.
    return "dropped" if tool_terms & rejected_terms(mentions[-1], firmly=True) else "used"


def tools_of(workspace: Workspace, snapshot: Snapshot) -> list[UsedTool]:
    """List the internship's tools, each judged by the dated sentences that mention it."""
    statements = [statement.text for statement in snapshot.corpus.statements if statement.weeks]
    folded = list(map(fold, statements))
    tools = []
    for tool in _merge_spellings(Summaries(workspace, snapshot.notes).listed_names()["tools"], "\n".join(statements)):
        names = list(map(fold, tool.spellings))
        near = (text for text, plain in zip(statements, folded, strict=True) if any(name in plain for name in names))
        mentions = list(filter(tool.count_in, near))
        tools.append(UsedTool(tool.spellings, tool.weeks, _judge_use(tool, mentions)))
    return tools
