"""Search quality, speed and memory beside the original design, and how they grow."""

import json
import random
import shutil
import sys
import time
from pathlib import Path
from statistics import mean

from benchmarks.measuring import longer, measured
from RAG.index.passages import passages
from RAG.language.text import sentences
from tests.student import EXAMPLE, Student, bare_example

DATA = Path(__file__).with_name("data")


def _questions(path=DATA / "example_questions.jsonl"):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def _ask(design, student, queries):
    """The hits; then seconds to index, to a new process's first answer and for each further query; then memory."""
    command = [sys.executable, "-m", "benchmarks.searcher", design, student.root]
    indexing = measured([*command, student.save("queries.json", "[]")])
    path = student.save("queries.json", json.dumps(queries))
    start = time.time()
    run = measured([*command, path])
    hits, clocks = zip(*json.loads(run.out), strict=True)
    return hits, indexing.seconds, clocks[0] - start, (clocks[-1] - clocks[0]) / (len(clocks) - 1), run.megabytes


def quality_and_speed(scratch, options):
    sets = {"example": (bare_example(scratch / "example"), _questions())}
    for path in sorted(DATA.glob("no_shared_word/*.jsonl")):
        is_own = (DATA / path.stem).is_dir()
        student = Student(shutil.copytree(DATA / path.stem, scratch / path.stem)) if is_own else sets["example"][0]
        sets[f"no shared word: {path.stem}"] = student, _questions(path)
    if options.piaf:
        data = json.loads(options.piaf.read_bytes())
        files = {f"{one['id']}.md": f"# {one['title']}\n\n{one['text']}\n" for one in data["passages"]}
        asked = [
            {"question": one["question"], "source": f"{one['passage']}.md", "answer": ""} for one in data["questions"]
        ]
        sets["PIAF"] = Student(scratch / "piaf", files), asked
    yield "set", "design", "first", "in five", "MRR@10", "first answer", "further query", "memory"
    for name, (student, asked) in sets.items():
        for design in ("ours",) if name.startswith("no shared") else ("original", "ours"):
            questions = asked[::10] if options.quick and design == "original" else asked
            hits, _, first, further, megabytes = _ask(design, student, [one["question"] for one in questions])
            ranks = [
                next(
                    (
                        rank
                        for rank, (source, text) in enumerate(found, 1)
                        if source == one["source"] and one["answer"] in text
                    ),
                    float("inf"),
                )
                for one, found in zip(questions, hits, strict=True)
            ]
            scores = (
                mean(rank == 1 for rank in ranks),
                mean(rank <= 5 for rank in ranks),
                mean(1 / rank for rank in ranks),
            )
            yield (
                name,
                design,
                *(f"{score:.3f}" if questions is asked else "" for score in scores),
                f"{first:.1f} s",
                f"{1000 * further:.0f} ms",
                f"{megabytes:.0f} MB",
            )


def _shuffled(folder, count):
    """Passages of the example's sentences, drawn at random."""
    pool = [
        one
        for path in sorted(EXAMPLE.glob("*/semaine_*"))
        for one in sentences(path.read_text(encoding="utf-8"))
        if len(one) > 70 and one[0].isalpha()
    ]
    chance = random.Random(0)
    weeks = ("\n\n".join(" ".join(chance.sample(pool, 3)) for _ in range(40)) for _ in range(count // 40))
    return Student(folder, {f"semaine_{number}.md": text for number, text in enumerate(weeks, 1)})


def scale(scratch, options):
    sets = {
        "25 weeks": longer(scratch / "a", 25),
        "250 weeks": longer(scratch / "b", 250),
        "shuffled sentences": _shuffled(scratch / "c", 10_000),
    }
    yield "notes", "passages", "indexing", "first answer", "further query", "memory"
    for name, student in sets.items():
        _, indexing, first, further, megabytes = _ask("ours", student, [one["question"] for one in _questions()])
        yield (
            name,
            len(passages(student.notes.journal)),
            f"{indexing:.0f} s",
            f"{first:.1f} s",
            f"{1000 * further:.0f} ms",
            f"{megabytes:.0f} MB",
        )
