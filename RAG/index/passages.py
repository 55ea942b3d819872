"""Cutting paragraphs into the passages that search returns."""

import math
import re
from dataclasses import replace

from RAG.language.text import sentences
from RAG.weeks.journal import Journal
from RAG.weeks.paragraphs import Passage, paragraphs, with_days_joined

PASSAGE_WORDS = 170
SHORT_WORDS = 60
LONGEST_WORD = 200


def _sentence_parts(text: str, size: int) -> list[tuple[str, int]]:
    """Cut the text into sentences of at most `size` words, each with its trailing space and its count of words."""
    parts: list[tuple[str, int]] = []
    for line in text.split("\n"):
        for sentence in sentences(line):
            tokens = re.findall(rf"\S{{1,{LONGEST_WORD}}}", sentence)
            pieces = [tokens[start : start + size] for start in range(0, len(tokens), size)]
            parts += [(" ".join(piece) + " ", len(piece)) for piece in pieces]
        if parts:
            last_part, count = parts[-1]
            parts[-1] = (last_part.rstrip() + "\n", count)
    return parts


def split_text(text: str, size: int) -> list[str]:
    """Cut the text into even pieces of at most `size` words, between sentences where possible."""
    parts = _sentence_parts(text, size)
    total = sum(count for _, count in parts)
    even_size = total / max(1, math.ceil(total / size))
    chunks, filled = [""], 0
    for part, count in parts:
        if filled and (filled + count > size or filled + count / 2 > even_size):
            chunks.append("")
            filled = 0
        chunks[-1] += part
        filled += count
    return [chunk.strip() for chunk in chunks if chunk]


def _should_join(first_length: int, second_length: int) -> bool:
    total = first_length + second_length
    has_a_fragment = min(first_length, second_length) < SHORT_WORDS / 2
    return total <= SHORT_WORDS or (has_a_fragment and total <= PASSAGE_WORDS)


def passages(journal: Journal) -> list[Passage]:
    """Cut the journal into passages. Short neighbours under the same heading are joined."""
    result: list[Passage] = []
    for entry in with_days_joined(journal.entries):
        last_length = PASSAGE_WORDS  # as if full, so that nothing joins the previous entry's passage
        for paragraph in paragraphs(entry):
            for text in split_text(paragraph.text, PASSAGE_WORDS):
                passage = Passage(entry.source, entry.weeks, paragraph.heading, paragraph.page, text)
                length = len(text.split())
                if _should_join(last_length, length) and replace(result[-1], text=text) == passage:
                    result[-1] = replace(passage, text=f"{result[-1].text}\n{text}")
                    last_length += length
                else:
                    result.append(passage)
                    last_length = length
    return list(dict.fromkeys(result))
