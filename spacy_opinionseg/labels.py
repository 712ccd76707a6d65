"""The three labels, in the order of every array of scores."""

POSITIVE = "POSITIVE"
NEGATIVE = "NEGATIVE"
NEUTRAL = "NEUTRAL"
LABELS = (POSITIVE, NEGATIVE, NEUTRAL)


def only(label: str) -> tuple[float, ...]:
    """Shares of `LABELS` that give everything to one, or nothing to any if it is unknown."""
    return tuple(float(label == other) for other in LABELS)


NO_OPINION = only(NEUTRAL)
"""The probabilities of text that can hold no opinion, such as bare punctuation."""
