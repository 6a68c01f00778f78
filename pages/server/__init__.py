"""Shared models, jobs, visitors and memory. Nothing here draws."""
