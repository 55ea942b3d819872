"""Which Python has wheels of every requirement, on which system. `python -m benchmarks wheels` checks it."""

from __future__ import annotations

import ctypes
from typing import NamedTuple

from launcher.messages import Refusal

ADVISED = "3.13"  # It has wheels wherever any version has.
VISUAL_CPP = ("msvcp140.dll", "msvcp140_1.dll")
NO_VISUAL_CPP = (
    "Il manque à Windows le « Microsoft Visual C++ Redistributable ». Installez-le, puis relancez :\n"
    "  https://aka.ms/vs/17/release/vc_redist.x64.exe"
)


class System(NamedTuple):
    """The operating system as an interpreter sees it: an x64 Python on Windows for ARM says `x86_64`."""

    name: str  # sys.platform
    machine: str
    release: tuple[int, ...] = ()  # of macOS, or of glibc


# The oldest release that has wheels, for each system and machine.
OLDEST = {
    ("win32", "x86_64"): (),
    ("darwin", "arm64"): (13,),
    ("darwin", "x86_64"): (13,),
    ("linux", "x86_64"): (2, 35),
    ("linux", "arm64"): (2, 28),
}


def pythons_for(system: System) -> list[str]:
    """Return the versions of Python that have every wheel on this system."""
    oldest = OLDEST.get((system.name, system.machine))
    if oldest is None or system.release < oldest:
        return []
    # onnxruntime left these Macs before Python 3.14 came.
    is_left_behind = system.name == "darwin" and (system.machine != "arm64" or system.release < (14,))
    return ["3.11", "3.12", "3.13"] if is_left_behind else ["3.11", "3.12", "3.13", "3.14"]


def require_supported_system(system: System) -> None:
    """Raise a `Refusal` if no Python has wheels on this system. Any Windows will do, given the right Python."""
    if system.name == "win32" or pythons_for(system):
        return
    if system.name == "darwin":
        raise Refusal("Il faut macOS 13 (Ventura) ou plus récent : mettez macOS à jour, ou changez d'ordinateur.")
    raise Refusal("Il faut Windows, macOS, ou un Linux 64 bits au moins aussi récent qu'Ubuntu 22.04 et Debian 12.")


def require_visual_cpp() -> None:
    for library in VISUAL_CPP:
        try:
            ctypes.CDLL(library)
        except OSError:
            raise Refusal(NO_VISUAL_CPP) from None


def how_to_get_python(system: System) -> str:
    if system.name == "win32":
        return (
            f"Installez Python {ADVISED} avec le « Windows installer (64-bit) », même sur un PC ARM : "
            f"https://www.python.org/downloads/windows/ (ou : winget install Python.Python.{ADVISED} -a x64)"
        )
    if system.name == "darwin":
        return (
            f"Installez Python {ADVISED} avec le « macOS 64-bit universal2 installer » : "
            f"https://www.python.org/downloads/macos/ (ou : brew install python@{ADVISED})"
        )
    return (
        f"Installez Python {ADVISED} et son module venv "
        f"(sudo apt install python{ADVISED}-venv, ou sudo dnf install python{ADVISED})"
    )
