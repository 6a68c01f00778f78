"""How a learner's Python function is called, and what its answer means."""
