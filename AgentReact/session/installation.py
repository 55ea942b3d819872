"""Explaining a library that does not load. This module must load all the same, so it imports none."""

import os
from pathlib import Path


def explain_import_error(error: ImportError) -> str:
    """Say what to do. If `run.py` made the environment, mark it to be made again."""
    if "DLL load failed" in str(error):
        return (
            "Il manque sans doute à Windows le « Microsoft Visual C++ Redistributable ». Installez-le, puis relancez : "
            f"https://aka.ms/vs/17/release/vc_redist.x64.exe ({error})"
        )
    if stamp := os.environ.get("RAPPORT_STAMP"):
        Path(stamp).write_bytes(b"")
        return f"L'installation est abîmée ({error}). Relancez la même commande : elle la refera."
    return f"L'installation est incomplète ({error}) : réinstallez rapport, ou lancez-le par « python run.py »."
