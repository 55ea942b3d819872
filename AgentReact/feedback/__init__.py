"""A tutor's reading of a draft that the student wrote. It advises and asks, and writes no sentence for them."""
