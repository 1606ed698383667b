"""Files of reaction times, as people and lab tools save them. docs/measuring.md has the usual cases, and these are the
rest:

- Text is split by commas, semicolons, tabs, bars or spaces. It is UTF-8, or UTF-16 or UTF-32 with a byte-order mark.
  Anything else is tried in the computer's own code page, then Windows-1252, then Latin-1, with a warning if that could
  change a name. In JSON the trials may be at any depth, and a message's "line" is the trial's number.
- In a workbook, a duration under a minute, such as 00:00.512, is read as it shows. Other cells in a date or time
  format, and formulas with no stored value, are named in an error, or in a warning if they are few.
- Among several headings like `rt`, one with at least twice as many values as any other is taken, with a warning. Next
  come headings like `time` or `latency`, and then any other. Trial numbers and running clocks are passed over, as is a
  column that repeats one value for each person or block.
- A `duration` with a row for every screen is taken only if no other column will do. If no column such as `ended_on` or
  `response` shows which screens a response ended, a warning says when some may be pauses.
- A heading that the values belie is an error, as is a column that mixes seconds and ms in over 5% of its cells. Many
  different numbers below 0, as z-scores have, get a warning.
- A name written only at the top of its block covers the block. With no column of people, a warning names any that might
  be one, and any lone word between two blocks of trials.
- A few answers that came after a deadline do not hide its pile of timeouts, and count as responses. A lone timeout with
  no sign passes for a slow response.
"""
