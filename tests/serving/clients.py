"""The clients of `aw serve` and `aw mcp`, and the examples of the manual."""

import re
import sys
import time
from pathlib import Path

import anyio
import requests
from mcp import Client, StdioServerParameters

MANUAL = Path(__file__).parents[2] / "docs" / "interfaces.md"


def example(heading):
    return re.search(rf"## {heading}\n.*?```\w+\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1]


class Http:
    def __init__(self, server):
        while not (found := re.search(r"http://[\d.:]+", server.out)):
            assert server.process.poll() is None, server.err
            time.sleep(0.05)
        self.url = found[0]

    def send(self, method, path, body=None, **params):
        return requests.request(method, self.url + path, params=params, json=body, timeout=60)

    def __call__(self, *arguments, **params):
        reply = self.send(*arguments, **params)
        assert reply.ok, reply.text
        return reply.json()


def with_mcp(folder, arguments, use):
    """Awaits `use(client)`, where the client is the SDK's own."""

    async def run():
        command = ["-m", "aw_pipeline", *arguments]
        server = StdioServerParameters(command=sys.executable, args=command, cwd=folder)
        async with Client(server) as client:
            return await use(client)

    return anyio.run(run)
