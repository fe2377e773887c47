"""Uploads cases to LangSmith as a dataset, and a run over them as an experiment."""

import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from langsmith import Client
from langsmith.utils import LangSmithError, LangSmithNotFoundError


class UploadError(Exception):
    """The message says what to check."""


@dataclass(frozen=True)
class Row:
    """A case, with what one run made of it."""

    inputs: Mapping[str, Any]
    reference: Mapping[str, Any]
    outputs: Mapping[str, Any]
    scores: Mapping[str, bool]
    comment: str = ""
    seconds: float = 0


class Dataset:
    """Opened before the cases run, so that a wrong key is found before an hour is spent. Its methods block."""

    def __init__(self, name: str) -> None:
        with _explained():
            # Batches go out on a thread that only logs its errors.
            self._client = Client(auto_batch_tracing=False, tracing_sampling_rate=1)
            try:
                self._id = self._client.read_dataset(dataset_name=name).id
            except LangSmithNotFoundError:
                self._id = self._client.create_dataset(name, description="Simulated by wansleuth eval.").id
        self.name = name

    def add_experiment(self, title: str, rows: Sequence[Row], metadata: Mapping[str, Any]) -> str:
        """Cases that the dataset holds already are reused, so that experiments can be compared. Returns its name."""
        name, client = f"{title} {uuid.uuid4().hex[:8]}", self._client
        cases = {uuid.uuid5(self._id, repr((row.inputs, row.reference))): row for row in rows}
        with _explained():
            held = {example.id for example in client.list_examples(dataset_id=self._id)}
            new = [
                {"id": id, "inputs": dict(row.inputs), "reference_outputs": dict(row.reference)}
                for id, row in cases.items()
                if id not in held
            ]
            if new:
                client.create_examples(dataset_id=self._id, examples=new)
            project = client.create_project(name, reference_dataset_id=self._id, metadata=dict(metadata))
            for example, row in cases.items():
                self._add_run(project.id, example, row)
            client.update_project(project.id, end_time=datetime.now(UTC), metadata=dict(metadata))
        return name

    def _add_run(self, project: uuid.UUID, example: uuid.UUID, row: Row) -> None:
        run, ended = uuid.uuid4(), datetime.now(UTC)
        began = ended - timedelta(seconds=row.seconds)
        self._client.create_run(
            "wansleuth turn",
            dict(row.inputs),
            "chain",
            id=run,
            session_id=project,
            reference_example_id=example,
            outputs=dict(row.outputs),
            start_time=began,
            end_time=ended,
        )
        for key, score in row.scores.items():
            self._client.create_feedback(
                run, key, score=score, comment=row.comment or None, session_id=project, start_time=began
            )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except LangSmithError as error:
        # Its own message may quote the request's headers.
        raise UploadError(
            f"LangSmith did not take the upload ({type(error).__name__}). Check LANGSMITH_API_KEY and "
            "LANGSMITH_ENDPOINT, or leave out --langsmith."
        ) from None
