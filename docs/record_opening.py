"""Makes the README's recording: `python -m docs.record_opening`, with the tests' requirements."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from core.experiments import ghost_writer
from pages.widgets import pad
from tests.support.server import chromium, serving, settle

RECORDING = Path(__file__).with_name("opening.webp")
WINDOW, SHOWN = {"width": 1280, "height": 720}, (1024, 576)
MOVING, RESTING = 70, 1_600  # milliseconds that a frame is shown for
CATCHING_UP = 150  # milliseconds for the picture to follow the pen, before it is taken


def record(page):
    """Yields how long to show each frame, when the page is ready to be photographed."""
    canvas = page.locator("canvas.upper-canvas").bounding_box()
    for which in (0, 2):
        page.get_by_role("button", name="Clear").click()
        settle(page)
        stroke = ghost_writer.stroke(pad.WIDTH, pad.HEIGHT, which) * canvas["width"] / pad.WIDTH
        points = [(canvas["x"] + x, canvas["y"] + y) for x, y in stroke.tolist()]
        page.mouse.move(*points[0])
        page.mouse.down()
        for count, point in enumerate(points, 1):
            page.mouse.move(*point)
            if count % ghost_writer.POINTS_A_MOMENT == 0:
                yield MOVING
        page.mouse.up()
        yield RESTING
    page.locator("[data-pick^='1 ']:has(.ring[opacity^='0.9'])").first.click()
    yield 2 * RESTING


if __name__ == "__main__":
    with serving() as server, chromium() as browser:
        page, frames, durations = browser.new_page(viewport=WINDOW), [], []
        page.goto(server.url)
        settle(page)
        for duration in record(page):
            page.wait_for_timeout(CATCHING_UP)
            frames.append(Image.open(BytesIO(page.screenshot())).resize(SHOWN, Image.LANCZOS))
            durations.append(duration)
    frames[0].save(
        RECORDING, save_all=True, append_images=frames[1:], duration=durations, quality=70
    )
    print(f"{RECORDING.name}: {len(frames)} frames, {RECORDING.stat().st_size / 1000:.0f} kB")
