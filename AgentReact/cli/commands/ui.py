"""`rapport ui`: the page in the browser."""

import threading
import webbrowser

from AgentReact.cli.invocation import Invocation
from AgentReact.web.server import serve


def run(invocation: Invocation) -> int:
    arguments = invocation.arguments

    def announce(address: str) -> None:
        print(address, flush=True)
        invocation.terminal.say(
            "Votre page est à cette adresse. Laissez cette fenêtre ouverte ; Ctrl-C la ferme.", "dim"
        )
        if not arguments.no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(invocation.root, invocation.session.options, arguments.port, announce)
    return 0
