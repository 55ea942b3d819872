"""Loading an ONNX model takes a second, and a test's run would do it each time."""

from pathlib import Path

import onnxruntime


def share_sessions():
    load, loaded = onnxruntime.InferenceSession, {}

    def shared(path, *options, **named):
        if (key := (path, Path(path).stat().st_mtime_ns)) not in loaded:
            loaded[key] = load(path, *options, **named)
        return loaded[key]

    onnxruntime.InferenceSession = shared
