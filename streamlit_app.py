"""Digit Lab. The pages are listed in `pages/widgets/frame.py`, which a deep link also needs."""

from pages.server import cache
from pages.widgets import frame

frame.navigation().run()
cache.warm_up()
