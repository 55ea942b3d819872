"""The school's rules, as its guidelines state them, each with the sentence that it came from."""

import re
from dataclasses import replace

from AgentReact.evidence.guidelines.measures import measures_in
from AgentReact.evidence.guidelines.rule import SchoolRule
from RAG.language.text import clip, sentences
from RAG.notes import Notes
from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole
from RAG.weeks.paragraphs import unwrapped
from RAG.workspace.files import digest

LONGEST_QUOTATION = 400
NAMES_AI = re.compile(r"\bIAG?\b|(?i:intelligences? artificielles?|chat ?gpt|modèles? de lang(?:ue|age))")


def guidelines_of(notes: Notes) -> dict[str, str]:
    """Return the text of each file of guidelines, by its name."""
    journal = notes.journal
    return {name: journal.text_of(name) for name, role in journal.roles.items() if role is FileRole.GUIDELINES}


def _rules_on_ai(lines: list[Line]) -> list[SchoolRule]:
    """Find the sentences that name AI. Code cannot read what they allow, so the cautious setting is proposed."""
    found = [sentence for line in lines for sentence in sentences(line.text) if NAMES_AI.search(sentence)]
    return [SchoolRule("redaction", "etudiant", " ".join(found))] if found else []


def find_rules(notes: Notes, read: dict[str, list[SchoolRule]]) -> list[SchoolRule]:
    """List the school's rules, keeping for each setting the rule with the most clues.

    `read` holds the rules that a model read, by each text's digest. Any other text gives its measures, but no outline.
    """
    best: dict[str, SchoolRule] = {}
    for name, text in guidelines_of(notes).items():
        lines = [line for entry in notes.journal.entries if entry.source == name for line in entry.lines]
        for rule in read.get(digest(text)) or [*measures_in(unwrapped(lines)), *_rules_on_ai(unwrapped(lines))]:
            if rule.key not in best or rule.clues > best[rule.key].clues:
                best[rule.key] = replace(rule, source=name, sentence=clip(rule.sentence, LONGEST_QUOTATION))
    return list(best.values())
