"""The conversation's prompt."""

from contextlib import suppress

from AgentReact.cli.terminal import Terminal


def read_message(terminal: Terminal) -> str:
    """Read the student's next message. The end of the input, and Ctrl-C, count as `exit`."""
    with suppress(KeyboardInterrupt):
        while (line := terminal.ask("\nVous › ")) is not None:
            if line.strip():
                return line.strip()
    return "exit"
