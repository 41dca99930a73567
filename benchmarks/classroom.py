"""Thirty students at one server. Each is a client of Streamlit's protocol that sends what a browser would."""

import asyncio
import json
import random
import re
from math import ceil
from time import perf_counter
from urllib.parse import parse_qs

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from aggviz import example
from aggviz.scene.links import pack, unpack
from tests.browser.harness import Server

STUDENTS = 30


class Student:
    def __init__(self, number, socket):
        self.socket, self.rng, self.title = socket, random.Random(number), f"Scene of student {number:02}"
        self.query = "scene=" + pack(example().set("title", self.title))
        self.delays, self.faults, self.edits = [], [], 0

    @property
    def scene(self):
        return unpack(parse_qs(self.query)["scene"][0])

    async def edit(self):
        """A feature's drag, a wall's and a typed wall, by turns. Each ends when picture, list and link are there."""
        self.edits += 1
        place = [self.rng.uniform(100, 300), self.rng.uniform(120, 330)]
        drag = {"kind": "drag", "start": [318, 110], "snap": True, "done": True, "gesture": self.edits}
        wall = f"blockchain <= cryptography + {self.rng.uniform(0.5, 2):.2f} systems"
        message = (
            drag | {"board": "features", "handle": "features/2", "to": place},
            drag | {"board": "triangle", "handle": "walls/0/1", "to": [340, self.rng.uniform(150, 280)]},
            {"kind": "control", "key": self.wall_field, "place": "constraints/0", "value": wall, "seen": self.base},
        )[self.edits % 3] | {"id": self.edits, "base": self.base}
        request = BackMsg()
        request.rerun_script.fragment_id = self.fragment
        request.rerun_script.widget_states.widgets.add(id=self.canvas, json_value=json.dumps({"message": message}))
        start = perf_counter()
        await self.run(request)
        self.delays.append(perf_counter() - start)
        if self.receipt != self.edits or self.scene.title != self.title:
            self.faults.append("an edit was lost, or the link holds another scene")
        if message["kind"] == "control" and self.scene.constraints != (wall,):
            self.faults.append("a typed wall was lost")

    async def run(self, request):
        request.rerun_script.query_string = self.query
        await self.socket.send(request.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv())
            match reply.WhichOneof("type"):
                case "script_finished" if reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    return
                case "page_info_changed":
                    self.query = reply.page_info_changed.query_string
                case "delta":
                    self.read(reply.delta)

    def read(self, delta):
        element = delta.new_element
        if element.HasField("exception"):
            self.faults.append(element.exception.message)
        if element.bidi_component.component_name == "aggviz_live":
            data = json.loads(element.bidi_component.json)
            self.canvas, self.fragment = element.bidi_component.id, delta.fragment_id
            self.base, self.receipt = data["base"], data["receipt"]
            if set(re.findall(r"Scene of student \d+", data["html"])) != {self.title}:
                self.faults.append("the page shows another scene")
            self.wall_field = re.search(r'aria-label="Wall 1"[^>]* data-control="([^"]+)"', data["html"])[1]


async def arrive(server):
    students = []
    for number in range(STUDENTS):
        socket = await connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", subprotocols=["streamlit"], proxy=None)
        students.append(Student(number, socket))
        await students[-1].run(BackMsg())
    return students


async def work(student, edits, period):
    """An edit is due every `period` seconds or so, and waits only for the one before it."""
    due = perf_counter() + period * student.rng.random()
    for _ in range(edits):
        await asyncio.sleep(due - perf_counter())
        await student.edit()
        due += period * student.rng.uniform(0.5, 1.5)


async def paced(students, process, seconds):
    start, cpu = perf_counter(), sum(process.cpu_times()[:2])
    await asyncio.gather(*(work(student, seconds, 1) for student in students))
    delays = [delay for student in students for delay in student.delays[-seconds:]]
    return {
        "edits_a_second": len(delays) / (perf_counter() - start),
        "cpu_ms": 1000 * (sum(process.cpu_times()[:2]) - cpu) / len(delays),
        "median_ms": 1000 * np.median(delays),
        "p95_ms": 1000 * np.percentile(delays, 95),
    }


def edits_made(students):
    return sum(student.edits for student in students)


async def hold_class(server, seconds, edits):
    students, process = await arrive(server), psutil.Process(server.process.pid)
    pace = await paced(students, process, seconds)
    megabytes = {}
    while edits_made(students) < edits:
        each = min(70, ceil((edits - edits_made(students)) / STUDENTS))
        await asyncio.gather(*(work(student, each, 0) for student in students))
        megabytes[edits_made(students)] = process.memory_info().rss / 1e6
    faults = [fault for student in students for fault in student.faults]
    return {"pace": pace, "megabytes": megabytes, "faults": faults}


def measure(seconds=60, edits=10_000):
    """A minute at one edit a second each gives the delays. The rest go at full speed, and give the memory."""
    with Server() as server:
        return asyncio.run(hold_class(server, seconds, edits))
