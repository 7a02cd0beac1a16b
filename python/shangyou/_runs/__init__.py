"""Work over many deals or positions, its statistics, and where it is run and kept."""
