"""Everything that builds or adapts weights. Prediction never imports it."""
