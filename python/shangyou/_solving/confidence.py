"""What `±` means, wherever it is printed."""

Z95 = 1.959964  # standard errors to either side of a mean, for a 95% interval
