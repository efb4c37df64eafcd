"""The tests' worker. probe.ts has the same activities."""

import asyncio
import logging
import os
import signal
from datetime import timedelta
from pathlib import Path

from temporalio import activity
from temporalio.client import Client
from temporalio.envconfig import ClientConfig
from temporalio.exceptions import ApplicationError
from temporalio.worker import Worker

LEDGER = os.environ["LEDGER"]


def note(entry: str) -> None:
    with open(LEDGER, "a") as ledger:
        ledger.write(f"{entry}\n")


@activity.defn
async def arguments(*given: object) -> list[object]:
    return list(given)


@activity.defn
async def resume() -> list[object]:
    """Fails twice. The SDK holds the second heartbeat of each attempt back, and sends it with the failure."""
    info = activity.info()
    if info.attempt == 3:
        return list(info.heartbeat_details)
    activity.heartbeat("early")
    activity.heartbeat(*info.heartbeat_details, {"attempt": info.attempt})
    raise RuntimeError("not yet")


@activity.defn
async def decline() -> None:
    raise ApplicationError("no funds", {"short": 5}, type="Declined", non_retryable=True)


@activity.defn
async def large() -> str:
    return "x" * 3_000_000


@activity.defn
async def binary() -> bytes:
    return b"\xff"


@activity.defn
async def unencodable() -> object:
    return object()


@activity.defn
async def block(name: str) -> list[object]:
    """Sends heartbeats until the test lets it go, and gives its attempt and the checkpoint that it began with."""
    info = activity.info()
    activity.heartbeat(name)
    note(name)
    try:
        while not Path(f"{LEDGER}.{name}").exists():
            await asyncio.sleep(0.02)
            activity.heartbeat(name)
    except asyncio.CancelledError:
        note(f"{name} stopped")
        raise
    return [info.attempt, *info.heartbeat_details]


async def main() -> None:
    logging.basicConfig(level=logging.ERROR)
    client = await Client.connect(**ClientConfig.load_client_connect_config())
    queue, stop = os.environ["TEMPORAL_TASK_QUEUE"], asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with Worker(
        client,
        task_queue=queue,
        activities=[arguments, resume, decline, large, binary, unencodable, block],
        # By default a heartbeat is held back for 80% of its timeout, which leaves a busy machine too little.
        max_heartbeat_throttle_interval=timedelta(milliseconds=500),
    ):
        await stop.wait()


asyncio.run(main())
