"""The commands, and the launcher of the app."""
