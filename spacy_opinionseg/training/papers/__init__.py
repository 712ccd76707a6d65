"""The experiments of the two papers that the components follow."""
