"""Drawing tables and pages, from the public API alone."""
