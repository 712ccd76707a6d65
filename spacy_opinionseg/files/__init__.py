"""Users' files: readers that stream records in, and writers that stream result rows out."""
