"""The way back from Word: a returned file, read and merged into `rapport.md`."""
