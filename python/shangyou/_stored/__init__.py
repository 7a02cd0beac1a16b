"""What all stored data shares: safe writing, the kinds of file, and versions."""
