"""Digit Lab. The pages are listed in `pages/common/frame.py`, which a deep link also needs."""

from pages.common import cache, frame

frame.navigation().run()
cache.warm_up()
