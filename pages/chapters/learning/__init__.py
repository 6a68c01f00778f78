"""The second chapter: how a network learns."""
