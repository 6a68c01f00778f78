"""/: the lesson, one step to a screen."""

from pages.chapters import following, progress
from pages.sections import writing
from pages.widgets import frame, in_class

seat = in_class.seat()
if seat and seat.is_asked_to_write:
    writing.show(seat)
else:
    place = following.place()
    step = progress.step_at(place)
    frame.begin(step.headline, step.idea, is_lesson=True)
    step.show()
