"""The command line, in French. It imports nothing heavy, so that `--help` is instant."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

COMMANDS = {
    "demo": "écrit le rapport d'un stage fictif, sans clé, dans demo/",
    "setup": "guide le choix d'un modèle, l'essaie et écrit .env",
    "index": "met à jour l'index de recherche",
    "weeks": "montre comment vos notes sont lues",
    "search": "cherche dans vos notes",
    "check": "vérifie le rapport, ou un brouillon, contre vos notes",
    "export": "écrit rapport.docx et rapport.pdf",
    "status": "plan, avancement, couverture, jetons dépensés",
}
SWITCHES = {
    "--offline": "ni modèle de langue ni recherche web",
    "--yes": "accepte plans et parties sans demander ; refuse les recherches web",
    "--allow-web": "accepte les recherches web",
    "--new": "commence une nouvelle conversation ; le rapport reste",
    "--trace": "enregistre des traces MLflow",
    "--verbose": "montre en entier les messages du programme et des outils",
    "--quiet": "cache les messages du programme et des outils",
}
FRENCH = {
    "unrecognized arguments": "arguments inconnus",
    "the following arguments are required": "il manque",
    "invalid choice": "choix inconnu",
    "choose from": "choisissez parmi",
    "expected one argument": "il manque une valeur",
    "ignored explicit argument": "ne prend pas de valeur",
    "usage:": "usage :",
    "positional arguments:": "arguments :",
    "options:": "options :",
}


def _french(text: str) -> str:
    for english, french in FRENCH.items():
        text = text.replace(english, french)
    return text


class Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        return _french(super().format_help())

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog} : {_french(message)}. Voir « rapport --help ».\n")


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1000:
        raise argparse.ArgumentTypeError("il faut un entier de 1 à 1000")
    return int(text)


def _weeks(text: str) -> list[int]:
    from RAG.language.text import parse_ranges

    if not (weeks := parse_ranges(text)):
        raise argparse.ArgumentTypeError("il faut des semaines, comme 3 ou 1-4,7")
    return weeks


def _add_shared(parser: argparse.ArgumentParser, shown: bool) -> None:
    """With no defaults, so that a flag counts before the command as well as after it."""

    def add(flag: str, text: str, **options: Any) -> None:
        is_listed = shown or flag in ("--workspace", "--offline")
        parser.add_argument(flag, help=text if is_listed else argparse.SUPPRESS, default=argparse.SUPPRESS, **options)

    parser.add_argument("-h", "--help", action="help", help="montre cette aide")
    add("--workspace", "le dossier qui contient documents_projet/", metavar="DOSSIER", type=Path)
    add("--prompt", "le premier message", metavar="TEXTE")
    for flag, text in SWITCHES.items():
        add(flag, text, action="store_true")


def parse_arguments(argv: list[str] | None) -> argparse.Namespace:
    description = "Rédige votre rapport de stage à partir de vos notes. Sans commande, ouvre la conversation."
    parser = Parser(prog="rapport", description=description, add_help=False, allow_abbrev=False)
    _add_shared(parser, shown=True)
    subparsers = parser.add_subparsers(dest="command", metavar="COMMANDE")
    commands = {
        name: subparsers.add_parser(name, help=text, description=text, add_help=False)
        for name, text in COMMANDS.items()
    }
    for name, command in commands.items():
        _add_shared(command, shown=name == "demo")
        if name in ("weeks", "search", "check"):
            command.add_argument("--json", action="store_true", help="répond en JSON")
    commands["search"].add_argument("queries", nargs="+", metavar="REQUÊTE", help="une recherche par requête")
    commands["search"].add_argument("--limit", type=_positive, default=5, metavar="N", help="nombre de résultats (5)")
    commands["search"].add_argument("--weeks", type=_weeks, default=[], metavar="1-4,7", help="seulement ces semaines")
    commands["check"].add_argument("file", nargs="?", type=Path, metavar="FICHIER", help="Markdown ou DOCX")
    commands["export"].add_argument(
        "--review", action="store_true", help="écrit une copie de relecture, avec sources et écarts en notes"
    )
    unset = {"workspace": None, "prompt": None} | {flag[2:].replace("-", "_"): False for flag in SWITCHES}
    arguments = parser.parse_args(argv, argparse.Namespace(**unset))
    if arguments.verbose and arguments.quiet:
        parser.error("choisissez --verbose ou --quiet")
    return arguments
