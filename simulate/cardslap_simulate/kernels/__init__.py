"""The rules of play that the kernels of all games share, and the Python that calls them."""
