"""Searching positions: exact values, reviews of records, and advice."""
