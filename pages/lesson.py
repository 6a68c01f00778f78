"""/: the lesson, one step to a screen."""

from pages.chapters import progress
from pages.widgets import frame

step, place = progress.bar()
frame.begin(step.headline, step.idea, view=place)
step.show()
