"""Arrays to pictures and figures."""
