"""`tactics`: the best way to play, whether rules can be gamed, and what happens when everyone knows."""
