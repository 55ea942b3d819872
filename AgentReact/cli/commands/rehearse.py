"""`rapport rehearse`: the jury's questions, one at a time."""

from AgentReact.cli.invocation import Invocation
from AgentReact.session.rehearsing import rehearse


def rehearse_and_show(invocation: Invocation) -> None:
    if weak := rehearse(invocation.session):
        listed = "\n".join(f"- {question.text}" for question in weak)
        invocation.terminal.say(f"\nÀ revoir, et posées en premier la prochaine fois :\n{listed}", "yellow")


def run(invocation: Invocation) -> int:
    rehearse_and_show(invocation)
    return 0
