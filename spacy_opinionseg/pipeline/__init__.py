"""The spaCy components, their scorers and the span attributes."""
