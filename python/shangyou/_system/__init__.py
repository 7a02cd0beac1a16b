"""What long calls ask of the system: cores, memory, and whether to stop."""
