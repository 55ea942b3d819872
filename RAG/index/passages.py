"""Cutting paragraphs into the passages that search returns."""

import re
from dataclasses import replace

from RAG.language.text import sentences
from RAG.weeks.journal import Journal
from RAG.weeks.paragraphs import Passage, paragraphs

PASSAGE_WORDS = 170
SHORT_WORDS = 60
LONGEST_WORD = 200


def split_text(text: str, size: int) -> list[str]:
    """Even pieces of about `size` words at most, cut between sentences where there are any."""
    parts: list[tuple[str, int]] = []
    for line in text.split("\n"):
        for sentence in sentences(line):
            tokens = re.findall(rf"\S{{1,{LONGEST_WORD}}}", sentence)
            pieces = [tokens[start : start + size] for start in range(0, len(tokens), size)]
            parts += [(" ".join(piece) + " ", len(piece)) for piece in pieces]
        if parts:
            parts[-1] = (parts[-1][0].rstrip() + "\n", parts[-1][1])
    total = sum(count for _, count in parts)
    even = total / max(1, -(-total // size))
    chunks, filled = [""], 0
    for part, count in parts:
        if filled and (filled + count > size or filled + count / 2 > even):
            chunks.append("")
            filled = 0
        chunks[-1] += part
        filled += count
    return [chunk.strip() for chunk in chunks if chunk]


def passages(journal: Journal) -> list[Passage]:
    found: list[Passage] = []
    for entry in journal.entries:
        size = PASSAGE_WORDS
        for paragraph in paragraphs(entry):
            for text in split_text(paragraph.text, PASSAGE_WORDS):
                passage = Passage(entry.source, entry.weeks, paragraph.heading, paragraph.page, text)
                length = len(text.split())
                fits = size + length <= PASSAGE_WORDS and min(size, length) < SHORT_WORDS / 2
                if (fits or size + length <= SHORT_WORDS) and replace(found[-1], text=text) == passage:
                    found[-1] = replace(passage, text=f"{found[-1].text}\n{text}")
                    size += length
                else:
                    found.append(passage)
                    size = length
    return list(dict.fromkeys(found))
