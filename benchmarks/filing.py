"""How many paragraphs of the notes go to the right mission, from the missions' titles alone."""

import json

from AgentReact.report.kinds import Kind
from AgentReact.report.plan.sections import Section
from benchmarks.checking import DATA, HELD_OUT, TUNED, student_of
from RAG.index.encoders import Encoders
from tests.student import Silent


def filed(internship, scratch, encoders):
    """Return how many are filed right, how many the largest mission holds, and how many are labelled."""
    lines = (DATA / "missions" / f"{internship}.jsonl").read_text(encoding="utf-8").splitlines()
    labels = {row["title"]: row["openings"] for row in map(json.loads, lines)}
    allocator = student_of(internship, scratch).snapshot(encoders).allocator
    groups = allocator.allocate([Section(title=title, kind=Kind.MISSION) for title in labels])
    right = sum(
        any(one.text.startswith(opening) for one in groups[title]) for title in labels for opening in labels[title]
    )
    sizes = list(map(len, labels.values()))
    return right, max(sizes), sum(sizes)


def table(scratch, _options):
    encoders = Encoders(Silent())
    yield "notes", "paragraphs", "baseline: all in the largest mission", "ours"
    for name, internships in (("held out", HELD_OUT), ("tuned on", TUNED)):
        right, largest, count = map(sum, zip(*(filed(one, scratch, encoders) for one in internships), strict=True))
        yield name, count, f"{largest / count:.0%}", f"{right / count:.0%}"
