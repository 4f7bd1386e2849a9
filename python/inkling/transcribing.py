import os
from collections.abc import Sequence
from pathlib import Path

from inkling import _native
from inkling._call import Call, perform
from inkling.options import AnyPath


def transcribe(
    inputs: AnyPath | Sequence[AnyPath],
    *,
    model: AnyPath,
    out: AnyPath,
    language: str | None = None,
    channel: int | None = None,
    threads: int | None = None,
) -> list[Path]:
    """Writes each recording's words to `out` as NAME.json, and gives those files. One that is there is kept."""
    options = {"language": language, "channel": channel, "threads": threads}
    call = Call.of("transcribe", options, inputs=inputs, model=model, out=out)
    return [Path(os.fsdecode(path)) for path in perform(_native.transcribe, call)]
