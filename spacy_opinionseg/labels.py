"""The three labels, in the order of every array of scores."""

POSITIVE = "POSITIVE"
NEGATIVE = "NEGATIVE"
NEUTRAL = "NEUTRAL"
LABELS = (POSITIVE, NEGATIVE, NEUTRAL)
