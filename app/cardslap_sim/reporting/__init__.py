"""Tallies to what people read: the summary, `Results`, replays and the files of a folder."""
