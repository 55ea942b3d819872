"""The acronyms and tools that a report uses, and what the notes say they are."""

import re

from AgentReact.evidence.corpus import Corpus
from AgentReact.report.citations import without_citations
from RAG.language.text import STOP_WORDS, fold, initials, stem, words
from RAG.language.topics import PLAIN_NOUNS

ARTICLE = r"(?:une?|l[ea]|notre|an?|the) |l['’]"


def glossary_terms(markdown: str, corpus: Corpus) -> list[str]:
    """Return them with the most used first."""
    text = without_citations(markdown)
    topics = [
        topic for topic in corpus.notes.topics.names if len(topic.name) > 2 and fold(topic.name) not in STOP_WORDS
    ]
    names = [
        one.name for one in topics if (one.weeks if one.kind == "tool" else one.kind == "other" and one.name.isupper())
    ]
    # A pattern that opens on its word is found far sooner.
    counts = {name: len(re.findall(r"{0}(?<!\w{0})(?!\w)".format(re.escape(name)), text)) for name in names}
    return sorted((name for name in names if counts[name]), key=lambda name: -counts[name])


def _spelled_out(acronym: str, before: str) -> str:
    """Return the words before `(IUT)` whose initials it is."""
    tokens = before.split()[-2 * len(acronym) :]
    for start in range(len(tokens)):
        phrase = re.sub(r"^\w['’]", "", " ".join(tokens[start:]))
        if initials(phrase) == fold(acronym) and words(phrase)[0] not in STOP_WORDS:
            return phrase
    return ""


def definition(term: str, corpus: Corpus) -> str:
    name = re.escape(term)
    patterns = [
        rf"(?<!\w){name} ?= ?([^,.;()]{{8,80}})",
        rf"(?<!\w){name} \(((?:{ARTICLE})?[^\W\d][^\d(),]{{8,80}})\)",
        rf"(?<!\w){name}(?:,| est|, c['’]est| is) ((?:{ARTICLE})[^\d,.;:()]{{8,60}})[,.]",
        rf"\b(?:{ARTICLE}|son |sa )((?:logiciel|outil|langage|serveur|broker|portail|norme|méthode|bibliothèque"
        r"|protocole|base)"
        rf"(?: (?:de |d['’])?[a-zé]+)?),? {name}(?!\w)",
    ]
    statements = [statement.text for statement in corpus.statements if term in statement.text]
    for text in statements:
        if f"({term})" in text and (phrase := _spelled_out(term, text.partition(f"({term})")[0])):
            return phrase
    for number, pattern in enumerate(patterns):
        for match in filter(None, (re.search(pattern, text) for text in statements)):
            # A bracket is an aside more often than a definition.
            is_aside = number == 1 and not re.match(ARTICLE, match[1]) and not _spelled_out(term, match[1])
            # `En Allemagne, le mois prochain` defines nothing.
            is_aside = is_aside or (number == 2 and not PLAIN_NOUNS.isdisjoint(map(stem, words(match[1])[:3])))
            if not is_aside and " " in match[1].strip() and not re.search(r"\b(?:est|a|ont|sont|était|et)\b", match[1]):
                return match[1].strip()
    return ""
