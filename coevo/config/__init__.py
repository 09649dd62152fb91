"""Reading, merging and checking settings, and expanding experiments into runs."""
