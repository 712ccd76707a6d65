"""Public data sets: their catalogue, download, formats and conversion."""
