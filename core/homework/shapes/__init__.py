"""What a shape error from NumPy, Octave or MATLAB means, and what would cure it.

Only the message is read. A cure is offered where the sizes in it bear that cure out.
"""
