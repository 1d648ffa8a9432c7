"""Kills 200 processes in the middle of saving, and prints which party each one left."""

import os
import random
import signal
import sys
import time
from pathlib import Path

from mlt_desk.party import Member, Party
from mlt_desk.storage import PartyFile

path = Path(sys.argv[1])
parties = [
    Party(name=name, ruleset="none", premise="", members=[Member(id="a", notes=name * 20_000)])
    for name in ("old", "new")
]
PartyFile(path).save(parties[1])
started = time.perf_counter()
PartyFile(path).save(parties[0], overwrite=True)
one_save = min(time.perf_counter() - started, 0.01)
chance = random.Random(1)

for _ in range(200):
    listen, tell = os.pipe()
    if (saver := os.fork()) == 0:
        file = PartyFile(path)
        turn = parties.index(file.read())
        os.write(tell, b"!")
        while True:
            turn += 1
            file.save(parties[turn % 2])
    os.close(tell)
    os.read(listen, 1)
    os.close(listen)
    time.sleep(chance.uniform(0, 3 * one_save))
    os.kill(saver, signal.SIGKILL)
    os.waitpid(saver, 0)
    print(parties[parties.index(PartyFile(path).read())].name, flush=True)
