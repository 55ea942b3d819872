"""Resolves the whole tree of requirements, in wheels alone, for each system and Python. It asks the package index."""

import os
import re
import subprocess
import sys

from AgentReact.models.embedded.engine import ENGINE_PART
from launcher import command as launcher
from launcher.systems import System, pythons_for
from RAG.sources.ocr import OCR_PART

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
SYSTEMS = {
    "Windows x64": (System("win32", "x86_64"), "x86_64-pc-windows-msvc"),
    "Windows on ARM, with an ARM Python": (System("win32", "arm64"), "aarch64-pc-windows-msvc"),
    "macOS 14, Apple silicon": (System("darwin", "arm64", (14, 0)), "aarch64-apple-darwin"),
    "macOS 13, Apple silicon": (System("darwin", "arm64", (13, 0)), "aarch64-apple-darwin"),
    "macOS 13, Intel": (System("darwin", "x86_64", (13, 0)), "x86_64-apple-darwin"),
    "Linux x64, glibc 2.35": (System("linux", "x86_64", (2, 35)), "x86_64-manylinux_2_35"),
    "Linux on ARM, glibc 2.28": (System("linux", "arm64", (2, 28)), "aarch64-manylinux_2_28"),
}


def _resolved(requirements, system, target, python):
    """Return the packages' names, and else the one that has no wheel."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary=:all:", "--no-header", "--no-annotate"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": ".".join(map(str, system.release))}
    done = subprocess.run(
        [*command, "--python-platform", target, "--python-version", python, "--no-python-downloads"],
        input=requirements,
        env=environment,
        capture_output=True,
        text=True,
    )
    if done.returncode and not (lacking := re.search(r"Because (?:all versions of )?([\w-]+)", done.stderr)):
        raise RuntimeError(done.stderr)
    return ([], lacking[1]) if done.returncode else (re.findall(r"(?m)^([\w.-]+)==", done.stdout), "")


def _cell(system, target, python):
    names, lacking = _resolved(launcher.requirements(), system, target, python)
    assert bool(names) == (python in pythons_for(system)), f"launcher/systems.py is wrong on {system}, {python}"
    if lacking:
        return f"no {lacking}"
    whole = (launcher.ROOT / "requirements.txt").read_text(encoding="utf-8")
    parts = {"`pip install -r`": "", "OCR": "\n".join(OCR_PART.requirements), "engine": ENGINE_PART.requirements[0]}
    trees = {label: _resolved(whole + more, system, target, python)[0] for label, more in parts.items()}
    assert not any(name.startswith(("nvidia", "cuda")) for tree in trees.values() for name in tree), "CUDA is pulled"
    trees["diagrams"] = "merman" in names
    return ", ".join([str(len(names)), *(f"no {label}" for label, tree in trees.items() if not tree)])


def table(scratch, options):
    yield "system", *PYTHONS
    for label, (system, target) in SYSTEMS.items():
        yield label, *(_cell(system, target, python) for python in PYTHONS)
