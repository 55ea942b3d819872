"""The facts that the cover and the writer need, and where the notes may already give them."""

import re
from dataclasses import dataclass
from typing import Any

from RAG.language.text import fold
from RAG.sources.roles import FileRole
from RAG.weeks.journal import Journal
from RAG.workspace.stage import TABLES

NAME = r"((?:M\. |Mme )?[A-ZÀ-Ý][\w'’-]+(?: (?:de |du |Le |La )?[A-ZÀ-Ý][\w'’-]+){0,3})"


def labelled(labels: str) -> str:
    """Return a pattern for the value that follows one of these labels, after a colon or in the next cell."""
    return rf"(?im)^\W*(?:nom d[eu] (?:l['’]|la |votre |mon |ma )?)?(?:{labels}) ?[:|] ?([^\n,;|(]{{2,100}})"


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
# `Stagiaire | Date de début | Tuteur` is no form: a form's row has a value after each label.
TABLE_HEADER = re.compile(r"(?m)^(?:[^\s|]+(?: \| [^\s|]+){2,}|[^|\n]+(?: \| [^|\n]+ \| [^|\n]+)+)$")
TEACHER = labelled("tut(?:eur|rice) (?:pédagogique|école|académique|universitaire)|enseignante? référente?")


@dataclass(frozen=True)
class StageField:
    """A key of `stage.toml` that the student is asked for."""

    table: str
    key: str
    text: str
    clues: tuple[str, ...] = ()  # patterns whose group is a likely answer


CHOICES = {"personne": {"j": "je", "n": "nous"}, "genre": {"f": "féminin", "m": "masculin", "n": "neutre"}}
OPENING_FIELDS = [
    StageField("stage", "etudiant", "Votre nom", STUDENT),
    StageField("stage", "ecole", "Votre école", (labelled("école|établissement"), SCHOOL)),
    StageField(
        "stage",
        "formation",
        "Votre formation",
        (labelled("formation"), r"\b((?:BUT|BTS|Licence|Master) [^\n,.(]{2,50})"),
    ),
    StageField("stage", "entreprise", "L'entreprise", COMPANY),
    StageField("stage", "titre", "Le sujet du stage", (TITLE,)),
    StageField("stage", "tuteur_entreprise", "Votre tuteur ou tutrice en entreprise", TUTOR),
    StageField("stage", "tuteur_ecole", "Votre tuteur ou tutrice à l'école", (TEACHER,)),
    StageField("stage", "debut", "Début du stage"),
    StageField("stage", "fin", "Fin du stage"),
    StageField("rapport", "personne", "Écrire à la première personne : je ou nous"),
    StageField("rapport", "genre", "Accorder au féminin, au masculin, ou neutre"),
    StageField(
        "confidentialite",
        "termes",
        "Termes confidentiels, qui ne sortiront pas d'ici (clients, projets… séparés par ;)",
    ),
]
SCHOOL_FIELDS = [  # Its guidelines may have answered these.
    StageField("rapport", "pages", "Nombre de pages demandé, de l'introduction à la conclusion"),
    StageField("rapport", "plan_impose", "Plan imposé par l'école (titres séparés par ;)"),
]


def suggestion_for(field: StageField, journal: Journal) -> str:
    """Return what the notes seem to say of this field, for the student to confirm, or nothing."""
    days = [day for week in journal.weeks.values() for day in (week.start, week.end) if day]
    if field.key in ("debut", "fin"):
        days = [day for day in (journal.agreed.first, journal.agreed.last) if day] or days
        if not days:
            return ""
        return min(days).isoformat() if field.key == "debut" else max(days).isoformat()
    entries = [entry for entry in journal.entries if entry.role in (FileRole.JOURNAL, FileRole.SUBJECT)]
    text = "\n".join(entry.text for entry in sorted(entries, key=lambda entry: entry.weeks))[:50_000]
    text = TABLE_HEADER.sub("", EITHER_GENDER.sub("", text))
    if field.key == "personne":
        plural, singular = (len(re.findall(rf"(?i)\b{verb}", text)) for verb in ("nous avons", "j['’]ai"))
        return "nous" if plural > 2 * singular else "je"
    return next((match[1].strip() for clue in field.clues if (match := re.search(clue, text))), "")


def stored_value(field: StageField, answer: str) -> Any:
    """Turn what the student typed into the value that `stage.toml` takes."""
    if field.key in CHOICES:
        return CHOICES[field.key].get(fold(answer)[:1], "")
    kind = type(getattr(TABLES[field.table](), field.key))
    if kind is list:
        # A comma may be part of a title, never of a term: two terms taken for one would both go unmasked.
        separators = r"[;,\n]" if field.key == "termes" or not re.search(r"[;\n]", answer) else r"[;\n]"
        return [item.strip() for item in re.split(separators, answer) if item.strip()]
    if kind is int:
        return int(number[0]) if (number := re.search(r"\d{1,4}", answer)) else 0
    return answer
