"""/: the lesson, one step to a screen."""

from pages.chapters import progress
from pages.widgets import frame

place = progress.bar()
step = progress.step_at(place)
frame.begin(step.headline, step.idea, view=str(place))
step.show()
