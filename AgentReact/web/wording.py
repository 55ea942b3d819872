"""The session's messages name files and commands. On the page, each name gives way to what the student sees."""

import re
import tomllib
from pathlib import Path

from AgentReact.report.citations import with_sources_named

PHRASES: dict[str, str] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PATTERNS = {re.compile("(.+?)".join(map(re.escape, phrase.split("{}")))): words for phrase, words in PHRASES.items()}


def unbroken(text: str) -> str:
    """Keep French punctuation on the line of its word."""
    return re.sub(r" (?=[:;?!»])|(?<=«) ", "\u00a0", text)


def quoted(text: str) -> str:
    """Show the student's words, or a model's. Only their citations are spelled out."""
    return unbroken(with_sources_named(text).strip())


def for_the_page(message: str) -> str:
    """Reword one of the program's own messages."""
    for pattern, words in PATTERNS.items():
        message = pattern.sub(words.replace("{}", r"\1"), message)
    return quoted(message)


def on_a_line(task: str) -> tuple[str, str]:
    """Part a task such as `Ligne 12 : …` into its line, if it has one, and its words."""
    match = re.match(r"Ligne (\d+) : ", task)
    return (match[1], task[match.end() :]) if match else ("", task)
