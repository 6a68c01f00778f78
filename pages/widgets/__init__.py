"""Parts that several pages use. A widget's CSS and JavaScript lie beside it."""
