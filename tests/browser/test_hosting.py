import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from core.files.export import weights_file
from tests.support.files import kaggle
from tests.support.pen import write
from tests.support.server import ROOT, draw, free_port, go, serving, settle, upload, wait_for


def test_one_visitors_things_never_reach_another(visit, server, one_vs_all, unseen):
    first, second = visit("/check"), visit("/check")
    upload(first, **{"w.mat": weights_file(one_vs_all, ".mat")})
    expect(first.get_by_text("Read all_theta")).to_be_visible()
    go(first, "Data")
    upload(first, **{"secret.csv": kaggle(unseen[:50]).content})
    expect(first.get_by_text("50 digits of 28x28")).to_be_visible()
    go(first, "Draw")
    draw(first, write("9"))
    expect(first.get_by_text("It reads 9")).to_be_visible()
    expect(first.get_by_text("Your upload").first).to_be_visible()
    assert "?" not in first.url
    for name in ("Data", "Network", "Compare", "Draw", "Check"):
        go(second, name)
        expect(
            second.get_by_text(re.compile("Your upload|secret|It reads|Read all"))
        ).to_have_count(0)
    assert [file.name for file in server.log.parent.iterdir()] == ["log"]


def test_long_training_holds_up_neither_a_fit_nor_a_small_network(visit):
    train = "/network?view=Train+your+own"
    heavy = visit(f"{train}&hidden=200&iterations=100&examples=60000")
    waiting, small = visit(f"{train}&iterations=1&examples=20000"), visit(f"{train}&examples=300")
    for page in (heavy, waiting, small):
        page.get_by_role("button", name="Train").click()
        settle(page)
    expect(small.get_by_text("Your 400-25-10 network")).to_be_visible()
    expect(waiting.get_by_text("waiting in the queue, behind 1")).to_be_visible()
    heavy.get_by_role("button", name="Stop").first.click()
    expect(waiting.get_by_text("Your 400-25-10 network")).to_be_visible()


def test_the_documented_nginx_set_up(visit, tmp_path, unseen):
    if not shutil.which("nginx"):
        pytest.skip("nginx is not on PATH")
    manual, port = (ROOT / "docs" / "hosting.md").read_text("utf-8"), free_port()
    [site] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    options = re.search(r"streamlit_app.py (--server.baseUrlPath.*)", manual)[1].split()
    with serving(*options, path="/digits") as app:
        site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
        site = site.replace("http://127.0.0.1:8501", app.url.removesuffix("/digits"))
        scratch = "".join(
            f"{k}_temp_path {k};" for k in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        config = "daemon off; master_process off; pid pid; events {} "
        config += f"http {{ access_log off; {scratch} {site} }}"
        (tmp_path / "nginx.conf").write_text(config)
        with subprocess.Popen(
            ["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        ) as nginx:
            try:
                url = f"http://127.0.0.1:{port}/digits"
                wait_for(f"{url}/_stcore/health")
                page = visit("/draw?lambda=10", url=url)
                draw(page, write("5"))
                expect(page.get_by_text("It reads 5")).to_be_visible()
                go(page, "Data")
                upload(page, **{"train.csv": kaggle(unseen[:2_000]).content})
                expect(page.get_by_text("2,000 digits of 28x28")).to_be_visible()
                page.get_by_role("button", name="Share").click()
                expect(page.get_by_text(f"{url}/data?lambda=10")).to_be_visible()

                teacher = visit("/classroom", url=url)
                teacher.get_by_role("button", name="Start a class").click()
                student = visit("", url=teacher.get_by_text(f"{url}/?room=").inner_text())
                expect(teacher.get_by_text("1 joined")).to_be_visible()
                teacher.get_by_role("button", name="Teach the lesson").click()
                teacher.get_by_role("button", name="Next: The data").click()
                expect(student.get_by_text("A picture is 400 numbers")).to_be_visible()
            finally:
                nginx.kill()
