"""How a setting is declared, and how its value is read from what people type."""
