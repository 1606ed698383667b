"""The records and steps that the scalar kernels of Ratscrew and the slap games share."""
