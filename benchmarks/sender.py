"""Sends webhooks on time from a process of its own, so that the lab's work is not counted as waiting."""

import asyncio
import base64
import http.client
import json
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from typing import NamedTuple

from tests.rig import ALARM_LOGIN, SECRET


class Webhook(NamedTuple):
    """`after` is in seconds from the first."""

    after: float
    port: int
    route: str
    body: bytes
    headers: dict


class Sent(NamedTuple):
    """`at` is when it was due, from which the wait is counted too: a sender that is held up hides nothing."""

    at: float
    wait_ms: float
    status: int


def message(after, service, delivery):
    return Webhook(after, service.port, "/webhooks/webex", delivery.body, delivery.headers(SECRET))


def alarm(after, service, row):
    login = base64.b64encode(":".join(ALARM_LOGIN).encode()).decode()
    return Webhook(
        after, service.port, "/webhooks/vmanage", json.dumps(row).encode(), {"Authorization": f"Basic {login}"}
    )


async def send_all(webhooks):
    """Returns what became of each, in the order given."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as sender:
        return await asyncio.wrap_future(sender.submit(_send_all, webhooks))


def _send_all(webhooks):
    def send(webhook, at):
        connection = http.client.HTTPConnection("127.0.0.1", webhook.port, timeout=60)
        try:
            connection.request("POST", webhook.route, webhook.body, webhook.headers)
            status = connection.getresponse().status
        except OSError:
            status = 0
        finally:
            connection.close()
        return Sent(at, 1000 * (time.time() - at), status)

    sent, began = {}, time.time()
    with ThreadPoolExecutor(64) as threads:
        for number, webhook in sorted(enumerate(webhooks), key=lambda one: one[1].after):
            time.sleep(max(0, began + webhook.after - time.time()))
            sent[number] = threads.submit(send, webhook, began + webhook.after)
    return [sent[number].result() for number in range(len(webhooks))]
