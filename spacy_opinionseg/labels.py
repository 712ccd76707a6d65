"""The three labels, in the order of every array of scores."""

POSITIVE = "POSITIVE"
NEGATIVE = "NEGATIVE"
NEUTRAL = "NEUTRAL"
LABELS = (POSITIVE, NEGATIVE, NEUTRAL)
NO_OPINION = (0.0, 0.0, 1.0)
"""The probabilities of text that can hold no opinion, such as bare punctuation."""
