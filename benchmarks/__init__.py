"""The product's speed and quality beside those of its peers. Run `python -m benchmarks --help`."""
