"""`rapport rules`: what the school's guidelines ask, for the student to approve."""

from AgentReact.cli.invocation import Invocation
from AgentReact.session.school_rules import offer_rules


def run(invocation: Invocation) -> int:
    if not offer_rules(invocation.session, again=True):
        invocation.terminal.say(
            "Aucune consigne trouvée. Mettez celles de l'école dans documents_projet (« rapport weeks » doit leur "
            "donner le rôle « consignes »), ou réglez [rapport] et [export] dans stage.toml."
        )
    return 0
