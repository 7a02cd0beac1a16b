"""The release. The builds read it from the line below."""

__version__ = "0.3.0"
