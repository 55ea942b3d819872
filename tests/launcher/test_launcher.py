"""`run.py`, with real environments and the real pip, on a project whose one requirement is a wheel made here."""

import ast
import ctypes
import json
import os
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path, PureWindowsPath

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from AgentReact.models.embedded.engine import ENGINE_PART
from AgentReact.session.conversation import TRACING
from launcher import command as launcher
from launcher import interpreters, location, systems
from launcher.installing import cause_of
from launcher.messages import Refusal
from launcher.systems import System
from RAG.index.library_models import LIBRARY
from RAG.sources.ocr import OCR_PART
from tests.student import ROOT

START = "import json, sys, jouet; print(json.dumps([sys.prefix, *sys.argv[1:]]))"


class Clone:
    def __init__(self, folder, home):
        self.folder, self.home, self.venv = folder, home, folder / ".venv"
        shutil.copytree(ROOT / "launcher", folder / "launcher")
        shutil.copy(ROOT / "run.py", folder)
        (folder / "AgentReact").mkdir()
        (folder / "AgentReact/start.py").write_text(START)
        (folder / "requirements.txt").write_text(f"jouet\n{launcher.LATER}\nabsent\n")
        with zipfile.ZipFile(home / "jouet-1-py3-none-any.whl", "w") as wheel:
            wheel.writestr("jouet/__init__.py", "")
            wheel.writestr("jouet-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: jouet\nVersion: 1\n")
            wheel.writestr("jouet-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            wheel.writestr("jouet-1.dist-info/RECORD", "")

    def run(self, *arguments):
        settings = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(self.home), "HOME": str(self.home)}
        command = [sys.executable, self.folder / "run.py", *arguments]
        return subprocess.run(command, env=os.environ | settings, capture_output=True, encoding="utf-8")


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "mon projet d'été", tmp_path)


def test_it_installs_once_and_makes_a_damaged_environment_again(clone):
    first = clone.run("weeks", "un mot")
    assert json.loads(first.stdout) == [str(clone.venv), "weeks", "un mot"] and "Installation" in first.stderr
    assert clone.run().stderr == ""
    shutil.rmtree(next(clone.venv.glob("**/site-packages/jouet")))
    again = clone.run()
    assert again.returncode == 0 and "refait" in again.stderr


def test_libraries_that_the_system_cannot_load_are_installed_once(clone):
    runtime = clone.home / "runtime.dll"
    with zipfile.ZipFile(clone.home / "jouet-1-py3-none-any.whl", "a") as wheel:
        wheel.writestr("typst.py", f"import os\nassert os.path.exists({str(runtime)!r}), 'DLL load failed'")
    first, second = clone.run(), clone.run()
    assert "Visual C++" in first.stderr and "Visual C++" in second.stderr and second.returncode == 1
    runtime.touch()
    third = clone.run()
    assert third.returncode == 0 and "refait" not in second.stderr + third.stderr


def test_an_environment_whose_python_is_gone_is_not_reused(clone):
    (clone.venv / "bin").mkdir(parents=True)
    (clone.venv / "bin/python").symlink_to(clone.home / "python3.15")
    (clone.venv / "pyvenv.cfg").write_text(f"home = {clone.home}\nversion = 3.15.0\n")
    run = clone.run()
    assert run.returncode == 0 and "refait" in run.stderr


def test_a_folder_of_the_students_is_never_cleared(clone):
    clone.venv.mkdir()
    (clone.venv / "notes.md").write_text("Semaine 1")
    run = clone.run()
    assert run.returncode == 1 and "déplacez-le" in run.stderr and (clone.venv / "notes.md").exists()


def test_a_missing_wheel_is_named_and_a_synchronised_folder_gets_no_environment(tmp_path):
    clone = Clone(tmp_path / "OneDrive - Université/rapport", tmp_path)
    (clone.folder / "requirements.txt").write_text("jouet\nintrouvable>=2\n")
    failed = clone.run()
    assert failed.returncode == 1 and "introuvable>=2 n'existe pas" in failed.stderr
    assert "connexion" not in failed.stderr
    (clone.folder / "requirements.txt").write_text("jouet\n")
    mended = clone.run()
    assert Path(json.loads(mended.stdout)[0]).parent == tmp_path / ".cache/rapport"
    assert "refait" not in mended.stderr and not clone.venv.exists()


@pytest.mark.parametrize(
    ("folder", "is_unfit"),
    [
        (r"C:\Users\Léa\Downloads\rapport-main\.venv", False),
        (r"C:\Users\Léa\OneDrive - IUT de Vannes\rapport\.venv", True),
        (r"G:\Mon Drive\rapport\.venv", True),
        (r"C:\Users\Marie-Charlotte\Documents\Cours\Troisième année\Stage de fin d'études\rapport-main\.venv", True),
    ],
)
def test_where_windows_can_hold_an_environment(folder, is_unfit):
    assert location.is_unfit(PureWindowsPath(folder), "win32") == is_unfit


def test_a_mac_whose_documents_are_in_icloud(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert not location.is_unfit(tmp_path / "Documents/rapport/.venv")
    (tmp_path / location.ICLOUD / "Documents").mkdir(parents=True)
    assert location.is_unfit(tmp_path / "Documents/rapport/.venv")


def pretend(monkeypatch, version, system, others=()):
    """The running Python is said to be another, and none can be downloaded."""
    real = interpreters.probed

    def probed(path):
        return real(path)._replace(version=version, system=system) if path == Path(sys.executable) else real(path)

    monkeypatch.setattr(interpreters, "probed", probed)
    monkeypatch.setattr(interpreters, "_installed", lambda: others)
    monkeypatch.setattr(interpreters, "_download", lambda _: None)


def test_a_python_with_no_wheels_hands_over_to_one_that_has(monkeypatch, tmp_path):
    other = Path(sys.executable).resolve()
    pretend(monkeypatch, "3.15", System("linux", "x86_64", (2, 39)), [tmp_path / "absent", other])
    assert interpreters.fit_interpreter().path == other


@pytest.mark.parametrize(
    ("version", "system", "advice"),
    [
        ("3.15", System("win32", "x86_64"), "Python 3.13 avec le « Windows installer"),
        ("3.13", System("win32", "arm64"), "même sur un PC ARM"),
        ("3.14", System("darwin", "x86_64", (15, 1)), "Python 3.13 avec le « macOS"),
        ("3.14", System("darwin", "arm64", (13, 6)), "Python 3.13 avec le « macOS"),
        ("3.13", System("darwin", "x86_64", (12, 7)), "macOS 13"),
        ("3.10", System("linux", "x86_64", (2, 35)), "python3.13-venv"),
        ("3.12", System("linux", "x86_64", (2, 31)), "Ubuntu 22.04"),
    ],
)
def test_it_says_which_python_to_install(monkeypatch, version, system, advice):
    pretend(monkeypatch, version, system)
    with pytest.raises(Refusal, match=advice):
        interpreters.fit_interpreter()


def test_a_missing_visual_cpp_runtime_is_named(monkeypatch):
    monkeypatch.setattr(systems, "VISUAL_CPP", ["absente.dll"])
    with pytest.raises(Refusal, match="vc_redist"):
        systems.require_visual_cpp()
    monkeypatch.setattr(ctypes, "CDLL", lambda _: None)
    systems.require_visual_cpp()


NO_VERSION = "\nERROR: No matching distribution found for langgraph"


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("WARNING: Retrying after connection broken by 'NewConnectionError(...)'" + NO_VERSION, "la connexion"),
        ("WARNING: Retrying after connection broken by 'OSError(22, 'Invalid parameter.')'" + NO_VERSION, "connexion"),
        ("ReadTimeoutError\n  Downloading a-1.whl (1 MB)" + NO_VERSION, "langgraph n'existe pas"),
        ("SSLError(SSLCertVerificationError(1, '[SSL: CERTIFICATE_VERIFY_FAILED]" + NO_VERSION, "certificat"),
        ("ProxyError('Cannot connect to proxy.', NewConnectionError())" + NO_VERSION, "HTTPS_PROXY"),
        ("OSError: [Errno 28] No space left on device", "disque est plein"),
        ("HINT: this system does not have Windows Long Path support enabled.", "trop long"),
        ("OSError: [WinError 32] Le processus ne peut pas accéder au fichier", "verrouillé"),
        ("ImportError: DLL load failed while importing onnxruntime_pybind11_state", "Visual C++"),
        ("Collecting x\nERROR: autre chose\n", "ERROR: autre chose"),
    ],
)
def test_the_cause_of_a_failure(output, cause):
    assert cause in cause_of(output)


def requirements_in(listed):
    return [Requirement(line) for row in listed.split("\n") if (line := row.partition("#")[0].strip())]


def test_no_student_gets_a_major_version_that_was_never_tested():
    later = [one for part in (OCR_PART, ENGINE_PART, TRACING, LIBRARY) for one in part.requirements]
    wanted = requirements_in("\n".join([(ROOT / "requirements.txt").read_text("utf-8"), *later]))
    for one in wanted:
        if not one.marker or one.marker.evaluate():
            assert f"{Version(version(one.name)).major + 1}" not in one.specifier, one


def test_no_torch_comes_with_run_py_nor_on_linux():
    def names(listed):
        linux = {"sys_platform": "linux", "platform_machine": "x86_64"}
        return {one.name for one in requirements_in(listed) if not one.marker or one.marker.evaluate(linux)}

    whole = names((ROOT / "requirements.txt").read_text("utf-8"))
    assert "chromadb" in whole and whole.isdisjoint({"torch", "sentence-transformers"})
    assert "mlflow" in whole - names(launcher.requirements()) and "sentence-transformers" not in launcher.requirements()


def test_it_needs_only_the_standard_library_of_an_old_python():
    for path in [ROOT / "run.py", *(ROOT / "launcher").glob("*.py")]:
        nodes = list(ast.walk(ast.parse(path.read_bytes(), feature_version=(3, 8))))
        imported = [one.module for one in nodes if isinstance(one, ast.ImportFrom)]
        imported += [name.name for one in nodes if isinstance(one, ast.Import) for name in one.names]
        assert {name.partition(".")[0] for name in imported} <= {*sys.stdlib_module_names, "launcher"}
