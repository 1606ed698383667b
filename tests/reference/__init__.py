"""Plain, slow twins of the simulators, written from the rules and sharing no code with the kernels.

`ratscrew.play`, `ratuki.play` and `slap.play` each play one game. They trust their config and check nothing in it.
"""
