"""Replacing a few sentences of a draft, and leaving every other byte of it."""

import re
from dataclasses import dataclass, field

from AgentReact.report.citations import CITATION, cite, cited, keys_in
from RAG.workspace.errors import BadInput

# The opening fence of a diagram, with its caption, at the end of a text.
DIAGRAM_OPENS = re.compile(r"(?:[*_]*Figure\b.*\s*)?[`~]{3,} ?mermaid\s*$")


# Checkpoints store this class by its path and its fields.
@dataclass(frozen=True)
class ReturnedDraft:
    """A draft that the check sent back to its writer."""

    title: str  # as the call gave it
    parent: str
    text: str
    sentences: dict[str, str]  # those at fault, as they are typed, by their number
    corrections: dict[str, str] = field(default_factory=dict)  # that the judge offers, under the same numbers

    def with_sentences(self, texts: dict[int, str]) -> str:
        """Return the draft with the numbered sentences replaced. An empty text removes its sentence.

        The old citation stays, since it may cover the sentences before.
        """
        draft = self.text
        for number, text in texts.items():
            old = self.sentences.get(str(number), "")
            match = re.search(r"\s+".join(map(re.escape, old.split())), draft)
            if not old or not match:
                raise BadInput(f"la phrase {number} n'est pas à corriger. Il y a : {', '.join(self.sentences)}.")
            before, after = draft[: match.start()], draft[match.end() :]
            new = " ".join(text.split())
            keys = keys_in(old)
            if fence := DIAGRAM_OPENS.search(before):
                if code := re.sub(r"(?m)^ *```.*\n?", "", text).strip():
                    draft = before + code + after
                else:
                    draft = before[: fence.start()] + re.sub(r"^\s*[`~]+\s*", "", after)
            elif new:
                if keys and not CITATION.search(new):
                    new = cited(new, keys)
                draft = before + new + after
            elif keys and re.search(r"[^\]]\. +$", before):  # The sentence before has no citation of its own.
                draft = f"{before.rstrip()[:-1]} {cite(keys)}.{after}"
            else:
                draft = _without_empty_item(before, after)
        return draft


def _without_empty_item(before: str, after: str) -> str:
    """Join the texts around a removed sentence, and drop the line or list item that it leaves empty."""
    ends_its_line = not after.partition("\n")[0].strip()
    if ends_its_line and (mark := re.search(r"(?:^|\n)[ >]*(?:[-*+•]|\d+[.)])? *$", before)):
        return re.sub(r"\n{3,}", "\n\n", before[: mark.start()] + after).strip("\n")
    return before.rstrip(" ") + after if ends_its_line else before + after.lstrip(" ")
