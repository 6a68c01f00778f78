"""From a learner's values to a verdict and its wording, in any language."""
