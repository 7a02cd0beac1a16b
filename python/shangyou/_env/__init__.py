"""Games as NumPy arrays, for learning."""
