"""Errors that the student can act on."""

import errno


class RapportError(Exception):
    """An error whose message is shown to the student as it is: in French, with what to do."""


class BadInput(RapportError):
    """A request that makes no sense as it stands. When the model made it, it goes back to the model as text."""


class NeedsAgreement(BadInput):
    """A change that would replace something. The message asks, and the change can be made again once it is agreed."""


class Undecodable(RapportError):
    """A file's bytes are not text in any encoding that the program reads."""

    reason = "encodage illisible : enregistrez-le de nouveau en texte UTF-8"

    def __init__(self, name: str) -> None:
        super().__init__(f"{name} : {self.reason}.")


def explain_os_error(error: OSError) -> str:
    """Say in French what went wrong with a file, and what to do."""
    where = f" ({error.filename})" if error.filename else ""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"Le disque est plein{where} : libérez de la place puis relancez, rien n'est perdu."
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return (
            f"Accès refusé{where} : fermez ce fichier s'il est ouvert (dans Word par exemple), "
            "vérifiez que le dossier n'est pas en lecture seule, puis relancez."
        )
    return f"Erreur de fichier{where} : {error.strerror or error}. Vérifiez ce chemin puis relancez."


class InputEnded(Exception):
    """The input ended while an approval, or the reply of the student's chat, was waiting."""
