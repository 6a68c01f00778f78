"""The first chapter: how a machine reads digits."""
