"""What speaks for and against a line opening an entry. The reading with the highest total is chosen."""

SCORES = {
    # How the week or the date stands on its line.
    "file name": 11,
    "heading": 7,
    "bold": 6,
    "own column": 6,
    "alone on its line": 5.5,
    "opens its line": 3.5,  # `12/03 : tri`
    "runs on": 1,  # `12/03 tri des archives`
    "bare number": -1.5,  # `-- 4 --`
    "says it is next": -1.5,  # `Dernière semaine`
    "unnumbered title": -3.5,  # `Semaine de l'Ascension`
    # What stands around it.
    "names a week": 2,  # `Semaine du 7 avril`
    "short label": -1,  # `S3`
    "words before": -2.5,
    "in a sentence": -2.5,
    "could be a figure": -2,  # `1/2`
    "list item": -3.5,
    "timestamp": -5,
    "among plans": -6,
    "another day": -9,  # a deadline, or the day of an edit
    "short subtitle": -9,  # `S3` under `Semaine 7`
    "in the contents": -12,
    "name of something else": -14,  # a semester, a product, the day of an export
    # The journal's habits of layout.
    "a habit": 2.5,
    "a pair": 1,
    "below the habit": -3,
    "far below the habit": -5,
    # The date itself.
    "weekday agrees": 2,
    "weekday disagrees": -4.5,
    "long range": -7,
    "whole internship": -16,
    "far from the rest": -12,
    "outside the stated dates": -30,
    "parts the file's weeks": -4,  # `Semaine 6`, in `semaines 5-6.md`
    "leaves the file's name": -10,
    "contradicts the line above": -12,
    "date ignored": -9,  # beside a week's number
    "mistyped year": -4,
    "mistyped month": -6,
    "swapped day and month": -4,
    # The order of the file.
    "oldest first": 0,
    "newest first": -2,
    "any order": -6,
}
# The step from the entry before, in weeks: the score of the first row whose bound it does not pass.
DATE_STEPS = [(-11, -14), (-2, -8), (-1, -3), (0, 0.5), (1, 1.5), (4, 0.5), (10, -1), (float("inf"), -4)]
LABEL_STEPS = [(-1, -4), (0, 0), (1, 2.5), (4, 0), (float("inf"), -3)]
FIRM = 3  # from this score, a candidate is believed before the sequence is chosen
CLOSE_CALL = 2  # A decision that wins by less is a doubt.


def step_score(steps: list[tuple[float, float]], weeks: int) -> float:
    return next(score for bound, score in steps if weeks <= bound)
