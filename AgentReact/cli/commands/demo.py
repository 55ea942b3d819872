"""`rapport demo`: the fictional example's report, unattended."""

from contextlib import nullcontext

from AgentReact.cli.invocation import Invocation
from AgentReact.session.example import copy_the_example, reading_ahead

REQUEST = "Rédige mon rapport de stage."
ONLY_A_DRAFT = (
    "Ce n'est que le brouillon, fait sans modèle avec les phrases des notes. Le même stage, rédigé par un modèle, "
    "est dans docs/example/rapport.pdf, dans le dépôt de rapport."
)


def run(invocation: Invocation) -> int:
    session, terminal = invocation.session, invocation.terminal
    message = invocation.arguments.prompt or REQUEST
    copy_the_example(session)
    terminal.say("Rédaction du rapport d'un stage fictif…")
    with reading_ahead(session):
        from AgentReact.cli.commands.export import show_export
        from AgentReact.cli.conversing import printed_conversation, show_result
        from AgentReact.session.exporting import export_report
        from AgentReact.session.opening import get_ready

    # With a model, the student is told where the notes go, and sees it work.
    with nullcontext() if invocation.arguments.verbose or session.settings.has_model else terminal.muted():
        get_ready(session)
        with printed_conversation(invocation) as conversation:
            show_result(conversation.resume(), invocation)
            if not conversation.has_just_resumed(message):
                show_result(conversation.send(message, sums_up=False), invocation)
            show_export(exported := export_report(session), invocation)
            has_failed = conversation.has_failed
            if not has_failed:
                show_result(conversation.prepare_defence(), invocation)
                has_failed = conversation.has_failed
            conversation.leave()
    folder = session.workspace.report.parent
    terminal.say(
        f"Dans {folder} : rapport.pdf et rapport.docx ({exported.pages.whole} pages), et les diapositives.", "green"
    )
    if not session.settings.has_model:
        terminal.say(ONLY_A_DRAFT)
    terminal.say("Pour votre propre stage : « rapport ui », ou « python run.py ui ».")
    return int(has_failed)
