"""Scoring and adapting the models on a user's own annotations. Only fitting needs PyTorch."""
