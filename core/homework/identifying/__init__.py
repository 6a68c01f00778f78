"""Which of a learner's functions is which part. Nothing here calls one."""
