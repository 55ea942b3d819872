"""The session's messages name files and commands. On the page, each name gives way to what the student sees."""

import re

from AgentReact.report.citations import with_sources_named

# What only the terminal has: a model's setting, a flag or a command.
MODEL_SETTING = re.compile(r"\b(?:LLM|OPENAI)_[A-Z_]+|--(?:offline|model)\b")
TERMINAL_ONLY = re.compile(
    rf"{MODEL_SETTING.pattern}|--(?:yes|workspace|allow-web)\b|(?<![\w/])/(?:autoriser|ecarter|note|reference)\b"
)
CHOOSE_A_MODEL = " : voyez « Choisir le modèle », dans l'onglet Départ"
REPLACEMENTS = {
    r" ?\([^()]*/masques[^()]*\)": "",
    r"(?: ?[:;]| ou) (?:voir|voyez) (?:/\w+|\[[\w.]+\])": "",
    r"« personnes » dans stage\.toml": "« Ce qui est masqué », dans l'onglet Départ",
    r" \(/couverture\)": "",
    r"(?:« )?/undo(?: »)?": "« Annuler »",
    r"(?:« )?/(?:questions)(?: »)?": "l'onglet Questions",
    r"(?:« )?/images(?: »)?": "l'onglet Images",
    r"(?:« )?/(?:masques|semaines|consignes)(?: »)?": "l'onglet Départ",
    r"(?:« )?/export réponse(?: »)?": "L'onglet Tuteur",
    r"(?:« )?/(?:status|export|check)\b(?: \w+ »| »)?": "l'onglet Pages",
    r", puis tapez /soutenance": "",
    r"(?:« )?/importer \w+(?: »)?": "l'onglet Tuteur",
    r"« /ecrire [^»]*»": "« Écrire moi-même »",
    r"(?:« )?/avis(?: »)?": "l'onglet Tuteur",
    r"(?:« )?/(?:soutenance|repetition)\b(?: \d+)?(?: »)?|« rapport (?:defence|rehearse) »": "l'onglet Soutenance",
    r"« rapport setup »": "« Choisir le modèle », dans l'onglet Départ",
    r"« rapport import[^»]*»": "l'onglet Tuteur",
    r", ou par « rapport index »| « rapport index », dans un terminal, le propose\.": "",
    r"lancez « rapport »(?: et)?": "ouvrez l'onglet Rapport,",
    r"(?:sous |dans )?\[(?:notes|rapport|stage|export|confidentialite)[\w.]*\],? ?": "",
    r"Les questions sans réponse attendent.*": "Les questions sans réponse vous attendent dans l'onglet Questions.",
    r"\bstage\.toml": "l'onglet Départ",
    r"\bplan_impose\b": "l'onglet Départ",
    r"\bcomplements\.md": "vos réponses",
    r"(?:rapport/)?\brapport\.md": "le rapport",
    r"(?:rapport/)?\bsoutenance\.md": "les diapositives",
    r"(?:rapport/)?\bquestions\.md": "les questions du jury",
    r"\.env\b": "le réglage du modèle",
    r"\S*documents_projet/?": "",
    r" ?: citez \[@S(\d+)\]": r" : citez la semaine \1",
    r"écrivez \[#([^\]]*)\] là où il en parle": r"modifiez la partie, et citez-y « \1 »",
    r"\[#([^\]]*)\]": r"Le renvoi « \1 »",
    r", ([:.])": r" \1",
    r"(^|\. )l'onglet": r"\1L'onglet",
}
PATTERNS = [(re.compile(pattern), replacement) for pattern, replacement in REPLACEMENTS.items()]


def unbroken(text: str) -> str:
    """Keep French punctuation on the line of its word."""
    return re.sub(r" (?=[:;?!»])|(?<=«) ", "\u00a0", text)


def _without_terminal_advice(sentence: str) -> str:
    """Keep what a sentence says happened, and drop its advice if only the terminal can follow it."""
    sentence = re.sub(r" ?\([^()]*\)", lambda aside: "" if TERMINAL_ONLY.search(aside[0]) else aside[0], sentence)
    if not (name := TERMINAL_ONLY.search(sentence)):
        return sentence
    cause = sentence[: name.start()].rpartition(" : ")[0]
    return f"{cause}{CHOOSE_A_MODEL if MODEL_SETTING.match(name[0]) else ''}." if cause else ""


def quoted(text: str) -> str:
    """Show the student's words, or a model's. Only their citations are spelled out."""
    return unbroken(with_sources_named(text).strip())


def for_the_page(message: str) -> str:
    """Reword one of the program's own messages. It never comes out empty."""
    pieces = re.split(r"(?<=\.)(\s+)", message)
    message = "".join(map(_without_terminal_advice, pieces)).strip() or message
    for pattern, replacement in PATTERNS:
        message = pattern.sub(replacement, message)
    return quoted(message)


def on_a_line(task: str) -> tuple[str, str]:
    """Part a task such as `Ligne 12 : …` into its line, if it has one, and its words."""
    match = re.match(r"Ligne (\d+) : ", task)
    return (match[1], task[match.end() :]) if match else ("", task)
