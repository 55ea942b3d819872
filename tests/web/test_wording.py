"""Every message of the source, as the page would show it."""

import ast
import re

from AgentReact.web.wording import PHRASES, for_the_page
from tests.student import ROOT

INTERNAL = re.compile(r"stage\.toml|\.env|\w\.md\b|[ «(]/[a-z]{4,}|^/[a-z]+ | --[a-z]|« rapport\b|[A-Z]{3}_[A-Z]")
# What these modules say is for a terminal or a model, or about a file that the student has edited by hand.
NOT_FOR_THE_PAGE = {
    *("session/status", "session/rest", "session/checking", "session/approvals", "tools/web", "tools/layout"),
    *("AgentReact/settings", "agent/tracing", "index/library_models", "workspace/stage", "report/kinds"),
    *("weeks/corrections", "weeks/reading", "sources/roles", "sources/git"),
}
ONLY_UNDER_YES = "--yes"


def texts_of(path):
    """Yield a module's strings, without its docstrings. A value in an f-string becomes `7`."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    inner = {node.value for node in nodes if isinstance(node, ast.Expr)}
    inner |= {piece for node in nodes if isinstance(node, ast.JoinedStr) for piece in node.values}
    for node in (node for node in nodes if node not in inner):
        if isinstance(node, ast.JoinedStr):
            yield "".join(piece.value if isinstance(piece, ast.Constant) else "7" for piece in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


MESSAGES = [
    (f"{path.parent.name}/{path.stem}", text)
    for path in [*ROOT.glob("AgentReact/**/*.py"), *ROOT.glob("RAG/**/*.py")]
    if {"cli", "web"}.isdisjoint(path.relative_to(ROOT).parts)
    for text in texts_of(path)
    if " " in text and "(?" not in text
]


def test_no_message_names_a_command_or_a_setting():
    shown = [for_the_page(text) for module, text in MESSAGES if module not in NOT_FOR_THE_PAGE]
    assert [text for text in shown if INTERNAL.search(text) and ONLY_UNDER_YES not in text] == []


def test_every_phrase_is_in_some_message():
    with_a_file_name = {"que rapport.md n'a pas", "dans soutenance.md"}
    written = "\n".join(text for _, text in MESSAGES)
    assert {phrase for phrase in PHRASES if phrase.partition("{}")[0] not in written} == with_a_file_name


def test_the_words_inside_a_phrase_are_kept():
    shown = for_the_page("écrivez [#Le banc] là où il en parle")
    assert shown.replace("\u00a0", " ") == "modifiez la partie, et citez-y « Le banc »"
