"""What all kernels share: numba's options, the cache, random numbers, reactions and lanes."""
