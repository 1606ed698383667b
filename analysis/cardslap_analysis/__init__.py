"""Arrays in, findings out: tallies, intervals, sentences, charts and reports. No numba."""
