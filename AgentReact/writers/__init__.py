"""Who decides the next step: a language model, or code that takes its words from a drafter."""
