"""Loading an ONNX model takes a second, and a test's run would do it each time."""

import onnxruntime


def share_sessions():
    load, loaded = onnxruntime.InferenceSession, {}

    def shared(path, *options):
        if (key := (path, path.stat().st_mtime_ns)) not in loaded:
            loaded[key] = load(path, *options)
        return loaded[key]

    onnxruntime.InferenceSession = shared
