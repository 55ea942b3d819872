"""A few questions before any note goes to a model, for what notes rarely hold. Answers go to `stage.toml`."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from AgentReact.cli.terminal import Terminal
from AgentReact.InterruptPayload import EXITS
from RAG.language.text import fold, parse_ranges
from RAG.sources.roles import FileRole
from RAG.weeks.journal import Journal
from RAG.weeks.reading import read_journal
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import TABLES, read_stage, update_stage

NAME = r"((?:M\. |Mme )?[A-ZÀ-Ý][\w'’-]+(?: (?:de |du |Le |La )?[A-ZÀ-Ý][\w'’-]+){0,3})"


def labelled(labels: str) -> str:
    """The value follows a colon, or stands in a form's next cell."""
    return rf"(?im)^\W*(?:{labels}) ?[:|] ?([^\n,;|(]{{2,100}})"


SCHOOL = r"\b((?:IUT|Université|École|Lycée|INSA|Polytech) [^\n,.(]{0,8}[A-Z][^\n,.(]{1,40})"
# In an agreement's form, a bare `Nom` is any party's.
STUDENT = (labelled("stagiaire|étudiante?|auteur|nom\\W+(?:et )?prénom|prénom\\W+(?:et )?nom|nom(?= ?:)"),)
COMPANY = (
    labelled("(?:entreprise|société|organisme|structure)(?: d['’]accueil)?|raison sociale"),
    rf"stage (?:\w+ )?chez {NAME}",
    rf"{NAME} est une (?:SAS|SARL|SA|PME|entreprise|société|association)\b",
)
TUTOR = (
    labelled("tut(?:eur|rice)(?: (?:en |d['’])?entreprise| de stage)?|ma[iî]tre(?:sse)? de stage"),
    rf"{NAME},? \(?m(?:on|a) (?:tut|ma[iî]tre)",
    rf"m(?:on|a) tut(?:eur|rice),? {NAME}",
)
TITLE = r"(?im)^\W*(?:sujet|titre|intitulé)(?: d(?:[eu]|e la) (?:stage|sujet|mission))? ?[:|]\s{0,3}([^\n]{5,150})"
EITHER_GENDER = re.compile(r"(?<=\w)(?:\((?:e|rice|trice|ne|se)\)|[·.](?:e|rice|trice)\b)")  # `Étudiant(e)`
TABLE_HEADER = re.compile(r"(?m)^[^\s|]+(?: \| [^\s|]+){2,}$")  # `Stagiaire | Entreprise | Tuteur` is no form
TEACHER = labelled("tut(?:eur|rice) (?:pédagogique|école|académique|universitaire)|enseignante? référente?")


@dataclass(frozen=True)
class Question:
    table: str
    key: str
    text: str
    clues: tuple[str, ...] = ()  # patterns whose group is a likely answer


CHOICES = {"personne": {"j": "je", "n": "nous"}, "genre": {"f": "féminin", "m": "masculin", "n": "neutre"}}
QUESTIONS = [
    Question("stage", "etudiant", "Votre nom", STUDENT),
    Question("stage", "ecole", "Votre école", (labelled("école|établissement"), SCHOOL)),
    Question(
        "stage",
        "formation",
        "Votre formation",
        (labelled("formation"), r"\b((?:BUT|BTS|Licence|Master) [^\n,.(]{2,50})"),
    ),
    Question("stage", "entreprise", "L'entreprise", COMPANY),
    Question("stage", "titre", "Le sujet du stage", (TITLE,)),
    Question("stage", "tuteur_entreprise", "Votre tuteur ou tutrice en entreprise", TUTOR),
    Question("stage", "tuteur_ecole", "Votre tuteur ou tutrice à l'école", (TEACHER,)),
    Question("stage", "debut", "Début du stage"),
    Question("stage", "fin", "Fin du stage"),
    Question("rapport", "personne", "Écrire à la première personne : je ou nous"),
    Question("rapport", "genre", "Accorder au féminin, au masculin, ou neutre"),
    Question("confidentialite", "termes", "Termes confidentiels à masquer (clients, projets… séparés par ;)"),
]
OF_THE_SCHOOL = [  # Its guidelines may have answered these.
    Question("rapport", "pages", "Nombre de pages demandé"),
    Question("rapport", "plan_impose", "Plan imposé par l'école (titres séparés par ;)"),
]


def _suggestion(question: Question, journal: Journal) -> str:
    days = [day for week in journal.weeks.values() for day in (week.start, week.end) if day]
    if question.key in ("debut", "fin"):
        days = [day for day in (journal.agreed.first, journal.agreed.last) if day] or days
        return (min if question.key == "debut" else max)(days).isoformat() if days else ""
    own = [entry for entry in journal.entries if entry.role in (FileRole.JOURNAL, FileRole.SUBJECT)]
    text = "\n".join(entry.text for entry in sorted(own, key=lambda entry: entry.weeks))[:50_000]
    text = TABLE_HEADER.sub("", EITHER_GENDER.sub("", text))
    if question.key == "personne":
        plural, singular = (len(re.findall(rf"(?i)\b{verb}", text)) for verb in ("nous avons", "j['’]ai"))
        return "nous" if plural > 2 * singular else "je"
    if question.key == "genre":
        endings = Counter(
            re.findall(r"(?i)\b(?:je (?:me )?suis|j['’]ai été) (?:\w+ment |bien |donc )?\w+(é|[éiu]e)\b", text)
        )
        masculine, feminine = endings["é"], endings.total() - endings["é"]
        return "féminin" if feminine > masculine else "masculin" if masculine > 2 * feminine + 1 else ""
    return next((match[1].strip() for clue in question.clues if (match := re.search(clue, text))), "")


def _value(question: Question, answer: str) -> Any:
    if question.key in CHOICES:
        return CHOICES[question.key].get(fold(answer)[:1], "")
    kind = type(getattr(TABLES[question.table](), question.key))
    if kind is list:
        # A comma may be part of a title, never of a term: two terms taken for one would both go unmasked.
        separators = r"[;,\n]" if question.key == "termes" or not re.search(r"[;\n]", answer) else r"[;\n]"
        return [item.strip() for item in re.split(separators, answer) if item.strip()]
    if kind is int:
        return int(number[0]) if (number := re.search(r"\d{1,4}", answer)) else 0
    return answer


def _answer(terminal: Terminal, label: str) -> str:
    if (answer := terminal.ask(label)) is None or answer.strip().lower() in EXITS:
        raise KeyboardInterrupt
    return answer.strip()


def _confirmed(found: dict[Question, str], terminal: Terminal) -> list[Question]:
    """What the notes already say takes one answer in all."""
    terminal.say(
        "\n".join(["D'après vos notes :", *(f"{at}. {one.text} : {found[one]}" for at, one in enumerate(found, 1))])
    )
    answer = _answer(terminal, "Entrée si tout est juste ; sinon, les numéros à corriger : ")
    wrong = parse_ranges(answer) or ([] if fold(answer) in ("", "o", "oui", "ok") else range(len(found) + 1))
    return [question for at, question in enumerate(found, 1) if at not in wrong]


def interview(workspace: Workspace, terminal: Terminal, questions: list[Question]) -> None:
    """A skipped question is saved empty, so that it is not asked again."""
    stage = read_stage(workspace.stage)
    if not (unasked := [one for one in questions if not getattr(stage, one.table).has(one.key)]):
        return
    journal = read_journal(workspace, stage)
    found = {question: text for question in unasked if (text := _suggestion(question, journal))}
    terminal.rule("Quelques questions")
    for question in _confirmed(found, terminal) if found else []:
        update_stage(workspace.stage, question.table, question.key, _value(question, found[question]))
        unasked.remove(question)
    if unasked:
        terminal.say("Entrée pour passer. Tout se corrige dans stage.toml.", "dim")
    for question in unasked:
        answer = _answer(terminal, f"{question.text} : ")
        update_stage(workspace.stage, question.table, question.key, _value(question, "" if answer == "-" else answer))
