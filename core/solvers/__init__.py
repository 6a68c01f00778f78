"""Ways to minimise a cost, kept apart so that the files with the equations stay short."""
