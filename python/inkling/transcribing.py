import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from inkling import _native
from inkling._call import Call, perform
from inkling._spread import Executor, Spread, refuse_batches_alone
from inkling.errors import UsageError
from inkling.options import AnyPath


def transcribe(
    inputs: AnyPath | Sequence[AnyPath],
    *,
    model: AnyPath,
    out: AnyPath,
    language: str | None = None,
    channel: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    batches: int | None = None,
) -> list[Path]:
    """Writes each recording's words to `out` as NAME.json, and gives those files. One that is there is kept.

    With an `executor`, its workers take the recordings in `batches` tasks (32 by default).
    """
    options = {"language": language, "channel": channel, "threads": threads}
    call = Call.of("transcribe", options, inputs=inputs, model=model, out=out)
    refuse_batches_alone(batches, executor)
    if executor is None:
        return [Path(os.fsdecode(path)) for path in perform(partial(transcribe_batch, share=(0, 1)), call)]
    count = 32 if batches is None else batches
    if count < 1:
        raise UsageError("batches= must be 1 or more.")
    spread = Spread(executor, transcribe_batch, call)
    shares = perform(lambda _, watch: spread.results(watch, [(i, count) for i in range(count)]), call, spread.warnings)
    whole = os.path.join(os.getcwd(), os.path.expanduser(out))
    names = sorted(Path(os.fsdecode(path)).relative_to(whole) for share in shares for path in share)
    return [Path(out).expanduser() / name for name in names]


def transcribe_batch(arguments: _native.Arguments, watch: _native.Watch, share: tuple[int, int]) -> list[bytes]:
    return _native.transcribe(arguments, watch, *share)
