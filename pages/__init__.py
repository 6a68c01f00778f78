"""One script for each page, named after its address."""
