"""Replacing a few sentences of a draft, and leaving every other byte of it."""

import re
from dataclasses import dataclass

from AgentReact.report.citations import CITATION, cite, cited, keys_in
from RAG.workspace.errors import BadInput

DIAGRAM_OPENS = re.compile(r"(?:[*_]*Figure\b.*\s*)?[`~]{3,} ?mermaid\s*$")


# Checkpoints store this class by its path and its fields.
@dataclass(frozen=True)
class ReturnedDraft:
    """A draft that the check sent back to its writer."""

    title: str  # as the call gave it
    parent: str
    text: str
    sentences: dict[str, str]  # those at fault, as they are typed, by their number

    def with_sentences(self, texts: dict[int, str]) -> str:
        """An empty text removes its sentence. A citation stays, since it may cover the sentences before."""
        draft = self.text
        for number, text in texts.items():
            old = self.sentences.get(str(number), "")
            if not old or not (found := re.search(r"\s+".join(map(re.escape, old.split())), draft)):
                raise BadInput(f"la phrase {number} n'est pas à corriger. Il y a : {', '.join(self.sentences)}.")
            before, after, new = draft[: found.start()], draft[found.end() :], " ".join(text.split())
            keys = keys_in(old)
            if fence := DIAGRAM_OPENS.search(before):
                code = re.sub(r"(?m)^ *```.*\n?", "", text).strip()
                draft = before + code + after if code else before[: fence.start()] + re.sub(r"^\s*[`~]+\s*", "", after)
            elif new:
                draft = before + (cited(new, keys) if keys and not CITATION.search(new) else new) + after
            elif keys and re.search(r"[^\]]\. +$", before):
                draft = f"{before.rstrip()[:-1]} {cite(keys)}.{after}"
            else:
                draft = _without_empty_item(before, after)
        return draft


def _without_empty_item(before: str, after: str) -> str:
    ends_its_line = not after.partition("\n")[0].strip()
    if ends_its_line and (mark := re.search(r"(?:^|\n)[ >]*(?:[-*+•]|\d+[.)])? *$", before)):
        return re.sub(r"\n{3,}", "\n\n", before[: mark.start()] + after).strip("\n")
    return before.rstrip(" ") + after if ends_its_line else before + after.lstrip(" ")
