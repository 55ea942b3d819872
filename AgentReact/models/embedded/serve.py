"""The engine's own process. It reads its configuration on standard input, and ends when its parent does."""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from typing import Any

import psutil


def _start_server(config: dict[str, Any]) -> Any:
    import xllamacpp

    parameters = xllamacpp.CommonParams()
    parameters.model.path = config["file"]
    parameters.hostnames, parameters.port = ["127.0.0.1"], 0
    parameters.api_keys = [config["key"]]  # Loopback is open to other users, and to web pages.
    parameters.ui = parameters.endpoint_slots = parameters.warmup = False
    parameters.n_ctx = config["context"]
    parameters.n_parallel = 1
    parameters.cpuparams.n_threads = parameters.cpuparams_batch.n_threads = config["threads"]
    parameters.cache_ram_mib = 384  # for the start that requests share, which is then read once
    parameters.enable_reasoning = 0
    parameters.default_template_kwargs = {"enable_thinking": "false"}
    # Mapped, the weights would be held twice: as on disk, and as rearranged for the processor.
    parameters.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    return xllamacpp.Server(parameters)


def _end_with(parent: psutil.Process) -> None:
    """Exit once the parent has ended, even if it was killed.

    This polls, because on Windows a thread that waits on a pipe can block the loading of a library.
    """
    with suppress(psutil.Error):
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(0)


if __name__ == "__main__":
    config = json.load(sys.stdin)
    to_parent = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Whatever the engine prints goes to its log.
    watcher = threading.Thread(target=_end_with, args=[psutil.Process(config["parent"])], daemon=True)
    watcher.start()
    server = _start_server(config)
    print(server.listening_address, file=to_parent, flush=True)
    watcher.join()
