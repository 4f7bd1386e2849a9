"""Times what a study's team and participants ask of a server, which this starts on loopback."""

import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from typing import Any

from compared.timing import Cost, Setting, time_call

DAYS = 28


class Caller:
    def __init__(self, port: int, headers: dict[str, str]) -> None:
        self.port = port
        self.headers = headers

    def __call__(self, method: str, path: str, body: object = None) -> Any:
        connection = HTTPConnection("127.0.0.1", self.port)
        sent = body if isinstance(body, str) or body is None else json.dumps(body)
        connection.request(method, f"/api{path}", sent, self.headers)
        response = connection.getresponse()
        answer = response.read()
        if response.status >= 300:
            sys.exit(f"{method} {path}: {answer.decode()}")
        if cookie := response.getheader("Set-Cookie"):
            self.headers = {"Cookie": cookie.split(";")[0], "X-CSRF-Token": json.loads(answer)["csrf"]}
        return answer if response.getheader("Content-Type") == "application/zip" else json.loads(answer)


def take_part(participant: Caller, draw: random.Random, hold_ms: float) -> None:
    participant("POST", "/me/consent", {"version": participant("GET", "/me")["consent"]["version"]})
    for day in range(DAYS):
        presses = [250 * i + draw.randrange(60) for i in range(300)]
        keys = [
            {"key": "letter", "hand": draw.choice(["left", "right"]), "press_ms": at, "release_ms": at + hold}
            for at, hold in ((at, round(hold_ms * draw.lognormvariate(0, 0.2))) for at in presses)
        ]
        started_ms = round(1000 * (time.time() - 86_400 * day))
        sitting = {"task": "copy", "keyboard": "physical", "device": "bench", "started_ms": started_ms, "keys": keys}
        participant("PUT", f"/me/uploads/{day}", sitting)


def analyse(team: Caller, kind: str) -> None:
    team("POST", "/jobs", {"kind": kind})
    while (job := team("GET", "/jobs")[0])["state"] == "running":
        time.sleep(0.02)
    if job["state"] != "done":
        sys.exit(job["message"])


def time_study(team: Caller, count: int) -> Iterator[tuple[str, Cost]]:
    draw = random.Random(2027)
    team("PUT", "/study", {"consent": "Please take part."})
    cost, people = time_call(lambda: team("POST", "/participants", {"count": count}))
    yield "Enrol", cost

    def upload_all() -> None:
        for i, person in enumerate(people):
            holder = Caller(team.port, {"Authorization": f"Bearer {person['link'].split('#')[1]}"})
            take_part(holder, draw, draw.gauss(90 + 15 * (i % 2), 12))

    yield f"Upload {DAYS} sittings each, one at a time", time_call(upload_all)[0]
    sheet = "participant,group\n" + "".join(
        f"{one['id']},{['control', 'MCI'][i % 2]}\n" for i, one in enumerate(people)
    )
    yield "Import a sheet", time_call(lambda: team("POST", "/sheet?name=sheet.csv", sheet))[0]
    team("PUT", "/study/outcome", {"outcome": "group", "positive": "MCI"})
    yield "List the participants", time_call(lambda: team("GET", "/participants"))[0]
    yield "Export", time_call(lambda: team("GET", "/export"))[0]
    yield "Back up", time_call(lambda: team("GET", "/backup"))[0]
    yield "Run `default`", time_call(lambda: analyse(team, "run"))[0]
    yield "Track", time_call(lambda: analyse(team, "track"))[0]
    yield "Erase a person", time_call(lambda: team("DELETE", f"/participants/{people[0]['id']}"))[0]


def time_server(setting: Setting, people: int) -> Iterator[tuple[str, Cost]]:
    command = [str(setting.program), "serve", "--data", str(setting.scratch / f"server-{people}"), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            link = next(found for line in server.stdout or [] if (found := re.search(r":(\d+)/#setup/(\S+)", line)))
            team = Caller(int(link[1]), {})
            team("POST", "/setup", {"token": link[2], "password": "a benchmark's password"})
            yield from time_study(team, people)
        finally:
            server.terminate()
