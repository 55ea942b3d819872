"""The instructions that a model reads, kept as text files."""

import re
from functools import cache
from pathlib import Path
from string import Template

from AgentReact.report.citations import gap
from AgentReact.report.outline import Outline

FOLDER = Path(__file__).resolve().parent
LANGUAGES = {"fr": "français", "en": "anglais"}


@cache
def sections(path: Path) -> dict[str, str]:
    """Return the text under each top heading of a Markdown file."""
    outline = Outline(path.read_text(encoding="utf-8"))
    return {part.title: outline.body(part).strip() for part in outline.top_parts}


@cache
def _template(name: str) -> Template:
    file, _, heading = name.partition("/")
    path = FOLDER / f"{file}.md"
    return Template(sections(path)[heading] if heading else path.read_text(encoding="utf-8").strip())


def prompt(name: str, /, **values: object) -> str:
    """Fill in a template: a file (`system`) or a heading (`replies/accepted`). Any may use `$anti_injection`."""
    return _template(name).substitute(values, anti_injection=_template("anti_injection").template)


def as_data(text: str) -> str:
    """Mark `text` as data, in a way that the text itself cannot undo."""
    return "<donnees>\n" + re.sub(r"(?i)<(?=\s{0,9}/?\s{0,9}donn[eé]es)", "‹", text) + "\n</donnees>"


def data_in(text: str) -> str:
    """Return what `as_data` marked, or all of a text that has no such mark."""
    return text.partition("<donnees>\n")[2].rpartition("\n</donnees>")[0] or text


def style(language: str) -> str:
    """Return the rules of writing, which every model that writes a sentence of the report is given."""
    return prompt("style", language=LANGUAGES[language], gap=gap("…", language))
