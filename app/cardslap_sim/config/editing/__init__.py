"""Changes a config as its owner would: comments stay, and the games under `played` go on meaning what they did."""
