"""The pens that give a model small jobs, for models that cannot drive tools or have few calls to spend."""
