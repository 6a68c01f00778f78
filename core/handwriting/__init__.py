"""Strokes or a photo -> ink -> separate digits -> feature rows -> text."""
