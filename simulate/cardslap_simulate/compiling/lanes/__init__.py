"""A small language for playing many games at once, one in each lane of the processor's vectors."""
