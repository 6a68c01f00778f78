"""A picture of a page, turned into ink. Start at `page.py`."""
