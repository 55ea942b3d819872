"""The command line, in French. It imports nothing heavy, so that `--help` is instant."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

COMMANDS = {
    "ui": "ouvre la page, dans votre navigateur",
    "demo": "écrit le rapport d'un stage fictif, sans clé, dans demo/",
    "setup": "guide le choix d'un modèle, l'essaie et écrit .env",
    "index": "met à jour l'index de recherche",
    "weeks": "montre comment vos notes sont lues",
    "search": "cherche dans vos notes",
    "rules": "propose d'appliquer les consignes de l'école",
    "questions": "vous demande ce que vos notes ne disent pas",
    "check": "vérifie le rapport, ou un brouillon, contre vos notes",
    "feedback": "les remarques d'un tuteur sur le rapport, ou sur votre propre fichier",
    "export": "écrit rapport.docx et rapport.pdf",
    "import": "reprend un DOCX retouché ou commenté, ou un PDF annoté",
    "defence": "prépare la soutenance : diapositives et questions du jury",
    "rehearse": "vous pose les questions du jury, une à une",
    "status": "plan, avancement, couverture, jetons dépensés",
}
SWITCHES = {
    "--offline": "ni modèle de langue ni recherche web",
    "--paste": "passe par votre propre chat, par copier-coller, sans clé",
    "--yes": "accepte plans et parties sans demander ; refuse les recherches web",
    "--allow-web": "accepte les recherches web",
    "--new": "commence une nouvelle conversation ; le rapport reste",
    "--trace": "enregistre des traces MLflow",
    "--verbose": "montre en entier les messages du programme et des outils",
    "--quiet": "cache les messages du programme et des outils",
}
EXPECTED = {
    "COMMANDE": f"choisissez parmi {', '.join(COMMANDS)}",
    "--limit": "il faut un entier de 1 à 1000",
    "--minutes": "il faut un entier de 3 à 60",
    "--port": "il faut un entier de 1 à 65535",
    "--weeks": "il faut des semaines, comme 3 ou 1-4,7",
}
WRONG_USAGE = 2


class FrenchParser(argparse.ArgumentParser):
    """An argument parser whose help and errors are in French."""

    def __init__(self, **options: Any) -> None:
        super().__init__(add_help=False, exit_on_error=False, **options)
        self.add = self.add_argument_group("arguments").add_argument
        self.add("-h", "--help", action="help", help="montre cette aide")

    def error(self, message: str) -> NoReturn:
        self.exit(WRONG_USAGE, f"rapport : {message}. Voir « rapport --help ».\n")


def _weeks(text: str) -> list[int]:
    from RAG.language.text import parse_ranges

    if not (weeks := parse_ranges(text)):
        raise ValueError(text)
    return weeks


def _add_shared_flags(parser: FrenchParser, lists_all: bool, also_listed: tuple[str, ...] = ()) -> None:
    """Add the flags that every command takes. They have no default, so they count before or after the command."""

    def add(flag: str, text: str, **options: Any) -> None:
        is_listed = lists_all or flag in ("--workspace", "--offline", *also_listed)
        parser.add(flag, help=text if is_listed else argparse.SUPPRESS, default=argparse.SUPPRESS, **options)

    add("--workspace", "le dossier qui contient documents_projet/", metavar="DOSSIER", type=Path)
    add("--prompt", "le premier message", metavar="TEXTE")
    for flag, text in SWITCHES.items():
        add(flag, text, action="store_true")


def _parser() -> FrenchParser:
    description = "Rédige votre rapport de stage à partir de vos notes. Sans commande, ouvre la conversation."
    parser = FrenchParser(prog="rapport", description=description, allow_abbrev=False)
    _add_shared_flags(parser, lists_all=True)
    subparsers = parser.add_subparsers(title="commandes", dest="command", metavar="COMMANDE")
    commands = {name: subparsers.add_parser(name, help=text, description=text) for name, text in COMMANDS.items()}
    for name, command in commands.items():
        also_listed = ("--yes",) if name in ("import", "defence") else ()
        _add_shared_flags(command, lists_all=name == "demo", also_listed=also_listed)
        if name in ("weeks", "search", "check", "feedback", "import"):
            command.add("--json", action="store_true", help="répond en JSON")
    commands["search"].add("queries", nargs="*", metavar="REQUÊTE", help="une recherche par requête")
    commands["search"].add(
        "--limit", type=int, choices=range(1, 1001), default=5, metavar="N", help="nombre de résultats (5)"
    )
    commands["search"].add("--weeks", type=_weeks, default=[], metavar="1-4,7", help="seulement ces semaines")
    commands["check"].add("file", nargs="?", type=Path, metavar="FICHIER", help="Markdown, DOCX ou PDF")
    commands["feedback"].add("file", nargs="?", type=Path, metavar="FICHIER", help="DOCX, PDF ou Markdown")
    commands["check"].add("--model", action="store_true", help="fait aussi lire chaque phrase au modèle de langue")
    commands["check"].add(
        "--confirm", default="", metavar="3,7", help="ces phrases sont exactes : ne plus les signaler"
    )
    commands["export"].add("--review", action="store_true", help="copie de relecture, avec sources et écarts en notes")
    commands["export"].add("--reply", action="store_true", help="copie pour le tuteur : changements suivis et réponses")
    commands["import"].add("file", nargs="?", type=Path, metavar="FICHIER", help="par défaut, rapport/rapport.docx")
    commands["defence"].add(
        "--minutes", type=int, choices=range(3, 61), default=0, metavar="N", help="durée de l'exposé (15)"
    )
    commands["ui"].add(
        "--port", type=int, choices=range(2**16), default=0, metavar="N", help="par défaut, un port libre"
    )
    commands["ui"].add("--no-browser", action="store_true", help="affiche l'adresse, sans l'ouvrir")
    return parser


def parse_arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = _parser()
    unset = {"workspace": None, "prompt": None} | {flag[2:].replace("-", "_"): False for flag in SWITCHES}
    try:
        arguments, unknown = parser.parse_known_args(argv, argparse.Namespace(**unset))
    except argparse.ArgumentError as error:
        parser.error(f"{error.argument_name} : {EXPECTED.get(error.argument_name or '', 'valeur absente ou en trop')}")
    if arguments.command == "search":  # Before Python 3.12, queries that follow a flag are left over.
        arguments.queries += [word for word in unknown if not word.startswith("-")]
        unknown = [word for word in unknown if word.startswith("-")]
        if not arguments.queries:
            parser.error("il manque une REQUÊTE")
    if unknown:
        parser.error(f"arguments inconnus : {' '.join(unknown)}")
    if arguments.command == "export" and arguments.review and arguments.reply:
        parser.error("choisissez --review ou --reply")
    if arguments.paste and arguments.offline:
        parser.error("choisissez --paste ou --offline")
    if arguments.verbose and arguments.quiet:
        parser.error("choisissez --verbose ou --quiet")
    return arguments
