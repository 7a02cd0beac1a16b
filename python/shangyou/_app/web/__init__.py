"""The table in the browser and its HTTP API, built on the public API alone."""
