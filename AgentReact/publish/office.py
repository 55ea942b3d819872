"""Saving an Office file so that the same content gives the same bytes."""

import io
import zipfile
from typing import Any

LONGEST_PROPERTY = 255  # characters of a file's title or author


def saved(file: Any) -> bytes:
    """Return the bytes of a document or a presentation, with no time on its parts."""
    dated, timeless = io.BytesIO(), io.BytesIO()
    file.save(dated)
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(timeless, "w") as target:
        for name in source.namelist():
            method = zipfile.ZIP_STORED if "/media/" in name else zipfile.ZIP_DEFLATED  # Pictures are compressed.
            target.writestr(zipfile.ZipInfo(name), source.read(name), method)
    return timeless.getvalue()
