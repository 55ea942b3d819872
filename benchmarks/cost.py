"""Calls and tokens for 25 weeks and twelve sections, by the size of the window and of the notes."""

import json
import re

from rapidfuzz.distance import Prefix

from benchmarks.measuring import longer
from RAG.language.text import sentences
from tests.servers import ChatServer, call, size_of, text_of, together, write

MISSIONS = {
    "Collecte des mesures": ([1, 2, 3, 5, 8], ["collecte", "trames"]),
    "Stockage et historique": ([4, 7, 8, 9, 10], ["base", "reprise de l'historique"]),
    "Mise en production": ([12, 13, 21, 24], ["bascule", "supervision", "documentation"]),
    "Fausses alertes": ([6, 10, 11, 14, 15, 20, 22, 23], ["alertes", "dégivrage"]),
    "Relevés mensuels": ([11, 16, 17, 18], ["relevés", "PDF"]),
    "Autonomie des piles": ([16, 17, 19, 20, 22, 23, 25], ["piles", "autonomie"]),
}
TITLES = [
    "Remerciements",
    "Introduction",
    "Présentation de l'entreprise",
    *MISSIONS,
    "Compétences acquises",
    "Bilan personnel",
    "Conclusion",
]


def _text(title, notes, words):
    """A section of about that length, which rewords the notes just enough for the judge to be called."""
    weeks = MISSIONS[title][0] if title in MISSIONS else [TITLES.index(title) + 1]
    lines = [
        (line, week) for week in weeks for line in notes.journal.weeks[week].text.split("\n") if line.endswith(".")
    ]
    text = ""
    for line, week in lines:
        if len(text.split()) < words:
            text += "".join(f"Ainsi, {sentence[:-1]} [@S{week}]. " for sentence in sentences(line)) + "\n\n"
    return text or "[À compléter : cette partie]"


def _writer(notes):
    """A model that writes what the briefing asks for, and nothing else."""
    sections = [
        dict(zip(("title", "weeks", "subjects"), (title, *MISSIONS.get(title, ())), strict=False)) for title in TITLES
    ]

    def reply(request):
        briefing = "".join(map(text_of, request["messages"])).partition("POINT DE SITUATION")[2]
        if "aucun plan" in briefing:
            return call("propose_plan", sections=sections, pages=25)
        asked = re.findall(r"(?m)^- « (.*?) » : Environ (\d+)|^Prochaine partie : (.*?) \|.* (\d+) mots", briefing)
        parts = [(first or second, int(words or other_words)) for first, words, second, other_words in asked]
        return together(*(write(title, _text(title, notes, words)) for title, words in parts)) if parts else "Terminé."

    return reply


def _all_supported(request):
    return json.dumps(dict.fromkeys(re.findall(r"(?m)^(\d+)\. ", text_of(request["messages"][-1])), "ok"))


def _fresh_tokens(requests):
    """Those that follow the longest start shared with an earlier request, which no provider could have cached."""
    texts = [json.dumps([request.get("tools", []), request["messages"]], ensure_ascii=False) for request in requests]
    shared = (max((Prefix.similarity(text, other) for other in texts[:at]), default=0) for at, text in enumerate(texts))
    return (sum(map(len, texts)) - sum(shared)) // 3


def calls_and_tokens(scratch, options):
    yield "weeks", "window", "calls", "input tokens", "fresh", "baseline: notes and report, once"
    for number, (weeks, window) in enumerate([(25, 128_000), (25, 8_000), (250, 128_000), (250, 8_000)]):
        student = longer(scratch / str(number), weeks)
        with ChatServer(window) as chat:
            chat.defaults |= {"agent": _writer(student.notes), "judge": _all_supported}
            student.run("--yes", "--prompt", "Rédige mon rapport.", **chat.settings)
        assert student.report.count("\n## ") == len(TITLES)
        floor = (sum(len(entry.text) for entry in student.notes.journal.entries) + len(student.report)) // 3
        counts = (sum(map(size_of, chat.requests)), _fresh_tokens(chat.requests), floor)
        yield weeks, f"{window:,}", len(chat.requests), *(f"{count:,}" for count in counts)
