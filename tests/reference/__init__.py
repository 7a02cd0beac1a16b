"""Slow, literal statements of the rules that share no code with the engine."""
