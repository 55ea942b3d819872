"""The student's folder: its paths, safe writes, `stage.toml`, and errors that they can act on."""
