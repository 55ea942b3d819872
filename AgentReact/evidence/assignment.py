"""What a writer that has all the sources is asked to write next."""

import math

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.prompts.templates import prompt
from AgentReact.report.plan.sections import Plan, Section
from AgentReact.report.titles import title_key
from RAG.language.text import number_ranges

MOST_WORDS_A_CALL = 3_200  # Past this, models shorten what they are asked for.
OVERRUN = 1.2  # by which the last section of a reply may pass that
USUAL_WORDS = 300  # of a section that the plan gives no length


def _words(sections: Plan) -> int:
    return sum(section.words or USUAL_WORDS for section in sections)


def next_sections(sections: Plan) -> Plan:
    """Return the first sections, for one reply. The replies share the words evenly: none is spent on a last scrap."""
    share = _words(sections) / max(1, math.ceil(_words(sections) / MOST_WORDS_A_CALL))
    batch: Plan = []
    for section in sections:
        if batch and (_words(batch) >= share or _words([*batch, section]) > OVERRUN * MOST_WORDS_A_CALL):
            break
        batch.append(section)
    return batch


def brief(section: Section, snapshot: Snapshot) -> str:
    """Say how long a section is, which weeks it tells, and what it must hold."""
    length = f"Environ {section.words} mots, figures et tableaux en plus." if section.words else ""
    weeks = f"Semaines {number_ranges(section.weeks)}." if section.weeks else ""
    subjects = f"Sujets : {' ; '.join(section.subjects)}." if section.subjects else ""
    return " ".join(filter(None, [length, weeks, subjects, snapshot.specs[section.kind].guidance]))


def shortfall(title: str, snapshot: Snapshot) -> str:
    """Tell the writer of a part that is far below its length, or return nothing."""
    for length in snapshot.lengths:
        if length.is_far_below and title_key(length.title) == title_key(title):
            return prompt("replies/short", words=length.words, aim=length.aim_words)
    return ""
