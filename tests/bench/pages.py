"""Every other page, search and preview, at the usual size and at ten times that."""

import asyncio
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import psutil

from tests.bench.commands import latencies
from tests.bench.figures import figure, p95, percentile
from tests.processes import Server
from tests.seeding import seed
from tests.wire import Forms, Group, Person

REQUESTS = 40
ROOM = "By the well lurk {} gnolls (AC 5; MV 9″; HD 2; hp 11, 9, 6; #AT 1; D 2-8) and a chest. "
EXAMPLES = Path(__file__).parents[1] / "examples" / "files"


async def requests_for(dm, table, scale):
    home, console, seat = table["campaign"], table["console"], table["seats"][0]["page"]
    hero = (await dm.http.get(seat)).text.split("character/")[1].split("/")[0]
    lab = next(
        it for it in Forms((await dm.http.get(f"{home}lab/")).text).found if "compare" in (it.action or "")
    )
    party = "Name,Class,Level,HP,AC,Weapons\n" + "".join(
        f"Hero {n},Fighter,3,20,4,mace\n" for n in range(6 * scale)
    )
    pages = {
        "first page": "/",
        "campaign": home,
        "console": console,
        "combatant's panel": f"{console}panel/of/{hero}/",
        "phone": seat,
        "table screen": table["screen"],
        "sheet": f"{home}character/{hero}/",
        "log": f"{console}log/",
        "log as CSV": f"{console}log.csv",
        "encounter search": f"{home}fights/?q=fight",
        "compendium search": f"{home}compendium/?q=firebal",
        "our rules": f"{home}rules/",
        "house-rule editor": f"{home}rules/edit/",
        "lab": f"{home}lab/",
        "a played round in the lab": f"{console}lab/1/",
    }
    posts = {
        "paste preview": (
            f"{console}paste/preview/",
            [("text", "".join(ROOM.format(3) for _ in range(3 * scale)))],
        ),
        "spreadsheet preview": (f"{home}import/preview/", [("cells", party)]),
        "lab comparison": lab.filled(),
    }
    return {name: (path, None) for name, path in pages.items()} | posts


async def every_page(server, _folder):
    sizes = {1: {"steps": 100, "past": 10}, 10: {"steps": 1000, "past": 100, "players": 20, "orcs": 170}}
    for scale, target in ((1, 50), (10, 200)):
        (table,) = seed(server, **sizes[scale])
        dm = Person(server.url, "/", table["session"])
        for name, (path, fields) in (await requests_for(dm, table, scale)).items():
            times = []
            for _ in range(REQUESTS + 1):
                started = time.perf_counter()
                response = await (dm.http.get(path) if fields is None else dm.post(path, fields))
                times.append(1000 * (time.perf_counter() - started))
                assert response.status_code == 200, (name, response.status_code)
            yield figure(f"{name}{', ten times the size' * (scale > 1)}, p95, ms", p95(times[1:]), target)
        await dm.leave()


async def footprint(_server, folder):
    with Server(folder / "fresh" / "data") as server:
        (table,) = seed(server)
        empty = stored(server)
        group = await Group(server.url, table).sit()
        while "Round 11" not in group.dm.regions["bar"]:
            person, action, fields = group.next_tap()
            await person.post(action, fields)
            await asyncio.sleep(0.05)
        yield figure("disk for the reference fight's 10 rounds, MB", (stored(server) - empty) / 1e6, 1)
        await group.leave()
        await latencies(server.url, table)
        yield figure(
            "memory with one table, MB", psutil.Process(server.process.pid).memory_info().rss / 1e6, 110
        )
    starts = []
    for _ in range(5):
        started = time.perf_counter()
        with server:
            visitor = Person(server.url, "/")
            assert (await visitor.http.get("/")).status_code == 200
            starts.append(time.perf_counter() - started)
            await visitor.leave()
    yield figure("start to first page, median, s", percentile(starts, 0.5), 1.5)
    files = [path for path in sorted(EXAMPLES.glob("*.toml")) for _ in range(40)][:2000]
    started = time.perf_counter()
    subprocess.run([*server.run, "resolve", "--json", *files], check=True, stdout=subprocess.DEVNULL)
    yield figure("resolve, 2,000 scenario files in one call, s", time.perf_counter() - started, 20)


def stored(server):
    with closing(sqlite3.connect(server.data / "roundcaller.sqlite3")) as database:
        return database.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()[0]
