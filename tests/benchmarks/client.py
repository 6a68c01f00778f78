"""A visitor that speaks Streamlit's protocol to a server on loopback, without a browser."""

import asyncio
import json
import time

import requests
import urllib3
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState

TIMEOUT_SECONDS = 120


class Client:
    def __init__(self, url):
        self.url, self.page, self.link = url, "", ""
        self.elements, self.errors, self.hashes, self.held = [], [], {}, []

    async def __aenter__(self):
        address = self.url.replace("http", "ws") + "/_stcore/stream"
        self.socket = await websockets.connect(address, max_size=None, subprotocols=["streamlit"])
        return self

    async def __aexit__(self, *_):
        await self.socket.close()

    async def open(self, page, link=""):
        self.page, self.link = page, link
        return await self.run(by_link=True)

    async def run(self, *widgets, by_link=False):
        """Seconds until the script has finished."""
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, self.link
        message.rerun_script.is_history_navigation = by_link  # so the link beats what was set
        message.rerun_script.page_script_hash = self.hashes.get(self.page, "")
        message.rerun_script.widget_states.widgets.extend([*widgets, *self.held])
        self.held = []
        started, self.elements = time.perf_counter(), []
        await self.socket.send(message.SerializeToString())
        await self._finished()
        return time.perf_counter() - started

    def find(self, kind):
        return [getattr(element, kind) for element in self.elements if element.HasField(kind)]

    async def slide(self, value):
        state = WidgetState(id=self.find("slider")[0].id, string_array_value={"data": [value]})
        return await self.run(state)

    async def press(self, label, *widgets):
        [button] = [button for button in self.find("button") if button.label == label]
        return await self.run(WidgetState(id=button.id, trigger_value=True), *widgets)

    def component(self, name):
        return next(each for each in self.find("bidi_component") if each.component_name == name)

    def hold(self, strokes):
        """They go with the next run, as on a busy server."""
        pen = {"strokes": [stroke.tolist() for stroke in strokes], "painted": 0, "revision": 0}
        for pad in self.find("bidi_component"):
            if pad.component_name == "pad":
                self.pen = WidgetState(id=pad.id, json_value=json.dumps({"pen": pen}))
                self.held = [self.pen]

    async def draw(self, strokes):
        """The pen is lifted, and the page runs."""
        self.hold(strokes)
        return await self.run()

    async def follow(self, stroke, seconds=1):
        """The pen is down, and asks for pictures as often as it is allowed. Each one's wait."""
        data, waits = json.loads(self.component("live").json), []
        asked = {"key": data["key"], "name": data["name"], "down": True}
        with requests.Session() as http:
            began = time.perf_counter()
            while (share := ((started := time.perf_counter()) - began) / seconds) < 1:
                asked["strokes"] = [stroke[: 1 + int(share * len(stroke))].tolist()]
                response = await asyncio.to_thread(
                    http.post, f"{self.url}/live-picture", json=asked, timeout=TIMEOUT_SECONDS
                )
                response.raise_for_status()
                waits.append(time.perf_counter() - started)
                await asyncio.sleep(response.json()["wait"] / 1000 - waits[-1])
        return waits

    async def send(self, file, chunked=False):
        """Without telling the page."""
        request = BackMsg(
            file_urls_request={
                "request_id": "1",
                "file_names": [file.name],
                "session_id": self.session,
            }
        )
        await self.socket.send(request.SerializeToString())
        [urls] = (await self._until("file_urls_response")).file_urls_response.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, file, chunked)
        return urls

    async def upload(self, file, chunked=False):
        return await self.tell(file, await self.send(file, chunked))

    async def tell(self, file, urls):
        info = {
            "name": file.name,
            "size": len(file.content),
            "file_id": urls.file_id,
            "file_urls": urls,
        }
        uploader = self.find("file_uploader")[0].id
        started = time.perf_counter()
        await self.run(
            WidgetState(id=uploader, file_uploader_state_value={"uploaded_file_info": [info]})
        )
        # The server also runs the page unasked, to say that an upload is waiting.
        while self.find("file_uploader")[0].id == uploader:
            await self._finished()
        return time.perf_counter() - started

    def _put(self, path, file, chunked):
        with requests.Session() as http:
            token = http.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
            body, kind = urllib3.encode_multipart_formdata({"file": (file.name, file.content)})
            pieces = (body[at : at + 2**16] for at in range(0, len(body), 2**16))
            headers = {"X-Xsrftoken": token, "Content-Type": kind}
            response = http.put(self.url + path, pieces if chunked else body, headers=headers)
            response.raise_for_status()

    async def _finished(self):
        while (
            await self._until("script_finished")
        ).script_finished != ForwardMsg.FINISHED_SUCCESSFULLY:
            pass

    async def _until(self, kind):
        while True:
            message = ForwardMsg.FromString(
                await asyncio.wait_for(self.socket.recv(), TIMEOUT_SECONDS)
            )
            if message.HasField("new_session"):
                self.session, self.elements = message.new_session.initialize.session_id, []
            elif message.HasField("navigation"):
                pages = message.navigation.app_pages
                self.hashes = {page.url_pathname: page.page_script_hash for page in pages}
            elif message.HasField("page_info_changed"):
                self.link = message.page_info_changed.query_string
            elif message.HasField("delta") and message.delta.HasField("new_element"):
                element = message.delta.new_element
                self.elements.append(element)
                if element.HasField("exception") or element.alert.format == element.alert.ERROR:
                    self.errors.append(f"/{self.page}?{self.link}: {element}")
            if message.HasField(kind):
                return message
