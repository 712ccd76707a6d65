"""Thinc architectures, losses and decoding. Nothing here annotates a `Doc`."""
