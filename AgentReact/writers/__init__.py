"""Who decides the next step: a language model, or the extractive writer."""
