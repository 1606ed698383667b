"""From a typed config to validated scenarios. Imports no numpy, scipy, numba or pandas."""
