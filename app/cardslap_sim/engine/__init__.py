"""Scenarios to tallies: chunks, threads, Dask, progress and stopping."""
