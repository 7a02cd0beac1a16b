"""Matches, records of games and their files."""
