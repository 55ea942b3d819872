"""Calls and tokens for 25 weeks and twelve sections, beside the same graph with its full history."""

import re
from contextlib import nullcontext
from unittest import mock

from tests.servers import ChatServer, call, size_of, write
from tests.student import bare_example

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


def _draft(title):
    """A section of the length asked for, copied from the evidence in the request."""

    def reply(request):
        briefing = next(one["content"] for one in request["messages"] if "Prochaine partie" in (one["content"] or ""))
        wanted = int(re.search(r"Prochaine partie .* (\d+) mots", briefing)[1])
        text = ""
        for citation, paragraph in re.findall(
            r"(?m)^(\[@[^\]]+\]) ([A-Z].*\.)$", briefing.partition("Corrigé plus tard")[0]
        ):
            if (
                len(text.split()) < wanted
                and not re.search(f"« {re.escape(paragraph[:25])}", briefing)
                and not any(old[:40] in paragraph for old in re.findall("« (.{40,}?) » →", briefing))
            ):
                text += f"{paragraph} {citation}\n\n"
        return write(title, text or "[À compléter : cette partie]")

    return reply


def _summaries(request):
    weeks = re.findall(r"(?s)Semaine (\d+)\n<donnees>(.*?)</donnees>", request["messages"][-1]["content"])
    return "\n".join(f"Semaine {number} : {' '.join(text.split()[:80])}" for number, text in weeks)


def _run(student, searches):
    with ChatServer() as chat:
        chat.defaults["preparation"] = _summaries
        sections = [
            dict(zip(("title", "weeks", "subjects"), (title, *MISSIONS.get(title, ())), strict=False))
            for title in TITLES
        ]
        chat.script(call("get_skill", name="Creation_plan"), call("propose_plan", sections=sections))
        for title in TITLES:
            query = " ".join(MISSIONS[title][1]) if title in MISSIONS else "tuteur"
            chat.script(*[call("search_in_files", query=query)] * searches, _draft(title))
        chat.defaults["agent"] = "Terminé."
        student.run("--yes", "--prompt", "Rédige mon rapport.", **chat.settings)
        requests = list(chat.requests)
        student.run(**chat.settings)
        assert student.report.count("\n## ") == len(TITLES)
        return requests, len(chat.requests) - len(requests)


def calls_and_tokens(scratch, options):
    yield "run", "calls", "input tokens", "times the floor", "calls on a second run"
    runs = [
        ("full history, a search for each section", 1, True),
        ("ours, a search for each section", 1, False),
        ("ours, the evidence alone", 0, False),
    ]
    for number, (name, searches, keeps_all) in enumerate(runs):
        student = bare_example(scratch / str(number))
        # The check's returns would shift the script; the drafts are the notes' own sentences.
        with (
            mock.patch("AgentReact.writers.agent.AgentWriter.most_returns", 0),
            mock.patch("AgentReact.nodes.shorten", lambda *_: {}) if keeps_all else nullcontext(),
        ):
            requests, again = _run(student, searches)
        floor = (sum(len(entry.text) for entry in student.notes.journal.entries) + len(student.report)) // 3
        tokens = sum(map(size_of, requests))
        yield name, len(requests), f"{tokens:,}", f"{tokens / floor:.1f}", again
