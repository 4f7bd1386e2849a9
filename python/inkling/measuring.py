import os
import uuid
from collections.abc import Callable
from time import sleep
from typing import Any, Protocol, Unpack

import pandas as pd

from inkling import _native
from inkling._call import POLL_SECONDS, Call, perform
from inkling._frames import from_csv
from inkling.errors import UsageError
from inkling.options import FeaturesOptions, Input


class Future(Protocol):
    def done(self) -> bool: ...
    def cancel(self) -> object: ...
    def result(self) -> Any: ...


class Executor(Protocol):
    """Such as those of `concurrent.futures`, or a Dask client."""

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Future: ...


def features(inputs: Input, *, executor: Executor | None = None, **options: Unpack[FeaturesOptions]) -> pd.DataFrame:
    """A row of measures for each participant, or for each of what `by` names, sorted by participant, then time.

    `set` names the feature sets; by default, each kind of data's general one. A measure that cannot be computed is NaN.
    With an `executor`, its workers measure the participants in at most `batches` tasks (32 by default), and must see
    the files at the same paths.
    """
    call = Call.of("features", options, inputs=inputs)
    if executor is not None:
        spread = Spread(executor, call)
        table = perform(spread.features, call, spread.warnings)
    elif "batches" in call.values:
        raise UsageError("batches= divides the work for an executor=, which is missing.")
    else:
        table = perform(_native.features, call)
    by = options.get("by")
    # A plain table keeps its own rows, which are recordings where a person has several.
    return from_csv(table, ["participant", "recording" if options.get("id") and by not in {"day", "week"} else by])


def measure_batch(call: Call, batch: bytes, _unique: str) -> tuple[bytes, list[bytes]]:
    """A worker's task. Dask reuses the result of a task with the same arguments, though the files may have changed."""
    watch = _native.Watch()
    return _native.features_of_batch(call.arguments(), watch, batch), watch.warnings()


class Spread:
    def __init__(self, executor: Executor, call: Call) -> None:
        self.executor = executor
        self.warnings: list[bytes] = []
        # Workers have working folders of their own.
        self.call = Call(dict(call.values), call.held)
        for key in ({"INPUT", "dictionary"} & call.values.keys()) - call.held.keys():
            self.call.values[key] = [os.path.join(os.getcwdb(), path) for path in call.values[key]]

    def features(self, arguments: _native.Arguments, watch: _native.Watch) -> bytes:
        return _native.features_in_batches(arguments, watch, lambda batches: self.measure(batches, watch))

    def measure(self, batches: list[bytes], watch: _native.Watch) -> list[bytes]:
        futures: list[Future] = []
        results = []
        try:
            futures.extend(self.executor.submit(measure_batch, self.call, b, uuid.uuid4().hex) for b in batches)
            for future in futures:
                while not future.done():
                    if watch.stopped():
                        raise InterruptedError
                    sleep(POLL_SECONDS)
                result, warnings = future.result()
                results.append(result)
                self.warnings += warnings
        finally:
            for future in futures:
                if not future.done():
                    future.cancel()
        return results
