"""A worker for ../chain.yaml on Temporal's Python SDK: `pip install temporalio`.

TEMPORAL_ADDRESS=127.0.0.1:7700 TEMPORAL_NAMESPACE=default TEMPORAL_TASK_QUEUE=math python worker.py
"""

import asyncio
import os
import signal
from datetime import timedelta

from temporalio import activity
from temporalio.client import Client
from temporalio.envconfig import ClientConfig
from temporalio.worker import Worker


@activity.defn
async def add(number: int) -> int:
    return number + 1


async def main() -> None:
    client = await Client.connect(**ClientConfig.load_client_connect_config())
    queue, stop = os.environ["TEMPORAL_TASK_QUEUE"], asyncio.Event()
    # Kubernetes stops a pod with SIGTERM, which this SDK does not handle by itself.
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with Worker(client, task_queue=queue, activities=[add], graceful_shutdown_timeout=timedelta(minutes=1)):
        await stop.wait()


asyncio.run(main())
