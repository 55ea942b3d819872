"""The defence: the talk, the jury's questions, and the rehearsal."""
