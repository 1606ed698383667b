"""Each game's rules, words and kernels."""
