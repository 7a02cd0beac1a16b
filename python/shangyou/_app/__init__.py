"""The applications: the command line and the table in the browser, built on the public API."""
