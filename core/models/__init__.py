"""The convolutional and quadratic models, and the bundled and downloaded weights."""
