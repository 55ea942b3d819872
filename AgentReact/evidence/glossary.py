"""The acronyms and tools that a report uses, and what the notes say they are."""

import re

from AgentReact.evidence.corpus import Corpus
from AgentReact.report.citations import without_citations
from RAG.language.text import STOP_WORDS, fold, initials, stem, words
from RAG.language.topics import PLAIN_NOUNS

ARTICLE = r"(?:une?|l[ea]|notre|an?|the) |l['’]"


def glossary_terms(markdown: str, corpus: Corpus) -> list[str]:
    """Return the tools and acronyms of the notes that the text uses, the most used first."""
    text = without_citations(markdown)
    topics = [
        topic for topic in corpus.notes.topics.names if len(topic.name) > 2 and fold(topic.name) not in STOP_WORDS
    ]
    names = [
        topic.name
        for topic in topics
        if (topic.kind == "tool" and topic.weeks) or (topic.kind == "other" and topic.name.isupper())
    ]
    # A pattern that opens on its word is found far sooner.
    counts = {name: len(re.findall(r"{0}(?<!\w{0})(?!\w)".format(re.escape(name)), text)) for name in names}
    return sorted((name for name in names if counts[name]), key=lambda name: -counts[name])


def _spelled_out(acronym: str, before: str) -> str:
    """Return the last words of `before` whose initials make the acronym, or an empty string."""
    tokens = before.split()[-2 * len(acronym) :]
    for start in range(len(tokens)):
        phrase = re.sub(r"^\w['’]", "", " ".join(tokens[start:]))
        if initials(phrase) == fold(acronym) and words(phrase)[0] not in STOP_WORDS:
            return phrase
    return ""


def definition(term: str, corpus: Corpus) -> str:
    """Find what the notes say a term stands for or is. Return an empty string if they do not say."""
    name = re.escape(term)
    after_equals = rf"(?<!\w){name} ?= ?([^,.;()]{{8,80}})"
    in_brackets = rf"(?<!\w){name} \(((?:{ARTICLE})?[^\W\d][^\d(),]{{8,80}})\)"
    in_apposition = rf"(?<!\w){name}(?:,| est|, c['’]est| is) ((?:{ARTICLE})[^\d,.;:()]{{8,60}})[,.]"
    before_the_name = (  # `le logiciel de paie Sage`
        rf"\b(?:{ARTICLE}|son |sa )((?:logiciel|outil|langage|serveur|broker|portail|norme|méthode|bibliothèque"
        r"|protocole|base)"
        rf"(?: (?:de |d['’])?[a-zé]+)?),? {name}(?!\w)"
    )
    statements = [statement.text for statement in corpus.statements if term in statement.text]
    for text in statements:
        if f"({term})" in text and (phrase := _spelled_out(term, text.partition(f"({term})")[0])):
            return phrase
    for pattern in (after_equals, in_brackets, in_apposition, before_the_name):
        for match in filter(None, (re.search(pattern, text) for text in statements)):
            phrase = match[1]
            if pattern == in_brackets and not re.match(ARTICLE, phrase) and not _spelled_out(term, phrase):
                continue  # A bracket is an aside more often than a definition.
            if pattern == in_apposition and not PLAIN_NOUNS.isdisjoint(map(stem, words(phrase)[:3])):
                continue  # `En Allemagne, le mois prochain` defines nothing.
            if " " in phrase.strip() and not re.search(r"\b(?:est|a|ont|sont|était|et)\b", phrase):
                return phrase.strip()
    return ""
