"""The results folder. docs/format.md describes the files that users read, and these are the private ones in `state/`:

    manifest.json       `format`, the `command`, the job's `id`, the `outputs` that it has written, the `files` of data
                        that count, and its own `checksum`. Each file has its own `format` and `sha256`. A part lists
                        its `games` as [scenario, first, stop], and if it is of positions, the `rows` of each
    plan-N.json.gz      every value in force in every scenario, so that no new default can change the run
    learned-1.json.gz   with `played`: each unknown's `offsets` in 4,096 plausible tables, the `checks`, and `warnings`
                        about single entries
    tallies-N.json.gz   entries of `scenario` (its index), `done`, `tally`, `probe` and, with `follow`, `course`. A
                        tally covers a scenario's games from 0 on, and the latest entry counts
    trials-N.json.gz    in a search's folder: the trials played so far
    answer-1.json.gz    in a search's folder: what it found, once it is finished
    part-N.parquet,     rows that wait here while the ones that they replace are deleted
    positions-N.parquet
    lock                the writer holds the operating system's lock on it

A tally is all whole numbers, with time in microseconds: the games and each quantity's sum in each of 64 batches, each
quantity's sum of squares, histograms, and plain totals, all by name. Where games come in series or draws, a whole block
goes into one batch, the squares are of blocks' sums, and both halves of each of the first 4,096 draws are kept. While
the first 40 draws take turns, the squares are left out. For quantiles, the bins of the first games are kept too. A
histogram has a bin for each number below 512, and then 256 bins for each doubling. A course counts positions by
player, value, batch and whether they were won.

A file is written as a draft in `state/`, synced and renamed. It counts once the manifest, written last and in the same
way, lists it. A run that resumes deletes the data that is not listed.

The files of data of format 1 are never rewritten. There, a slap game with a card like `pear + fig` or `-1 pear`, which
was then one kind, counts as `model` 0.
"""
