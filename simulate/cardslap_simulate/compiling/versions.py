"""The versions of numba that have been tried.

The lanes and the cache lean on private parts of numba and on its LLVM, where a fault can end the whole process. So any
other version gets only numba's public features: the same games, more slowly. `make test-numba` tries each one here.
"""

import numba

TRIED = ("0.61", "0.62", "0.63", "0.64", "0.65", "0.66", "0.67", "0.68")

IS_TRIED = ".".join(numba.__version__.split(".")[:2]) in TRIED
