"""Recordings beside Praat, openSMILE and other Whisper engines, on one core.

scripts/bench audio voice | copies | memory | words MODEL [CTRANSLATE2_MODEL]
"""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

SPEECH = Path(os.environ["INKLING_DATA"]) / "speech"
VOWELS = sorted(SPEECH.glob("vowels/*.wav"))
READ = sorted(SPEECH.glob("read/*.flac"))


def inkling(*words: object) -> tuple[str, float]:
    """What it prints, and its processor seconds."""
    command = [os.environ["INKLING_PROGRAM"], *map(str, words), "--threads", "1"]
    with tempfile.TemporaryFile("w+") as out:
        child = subprocess.Popen(
            command, stdout=out, stderr=subprocess.DEVNULL, env={**os.environ, "INKLING_CACHE": "off"}
        )
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0, command
        out.seek(0)
        return out.read(), usage.ru_utime + usage.ru_stime


def features(files: Sequence[Path]) -> tuple[pd.DataFrame, float]:
    text, seconds = inkling("features", *files, "--set", "voice,speech_timing")
    return pd.read_csv(io.StringIO(text), index_col=0), seconds


def ffmpeg(*words: object) -> bytes:
    return subprocess.check_output(["ffmpeg", "-v", "error", *map(str, words)])


def timed(measure: Callable[[Any], Any], items: Sequence[Any]) -> tuple[list[Any], float]:
    start = time.process_time()
    return [measure(item) for item in items], time.process_time() - start


def praat(file: Path) -> dict[str, float]:
    from parselmouth import Sound
    from parselmouth.praat import call

    sound = Sound(str(file))
    pitch = sound.to_pitch(0.01, 60, 500)
    pulses = call([sound, pitch], "To PointProcess (cc)")
    cepstra = call(sound, "To PowerCepstrogram", 60, 0.002, 5000, 50)
    return {
        "f0_median": call(pitch, "Get quantile", 0, 0, 0.5, "Hertz"),
        "f0_sd_semitones": call(pitch, "Get standard deviation", 0, 0, "semitones"),
        "jitter": call(pulses, "Get jitter (local)", 0, 0, 0.0001, 0.02, 1.3),
        "shimmer": call([sound, pulses], "Get shimmer (local)", 0, 0, 0.0001, 0.02, 1.3, 1.6),
        "hnr": call(sound.to_harmonicity_cc(0.01, 60, 0.1, 1), "Get mean", 0, 0),
        "cpps": call(
            cepstra, "Get CPPS", False, 0.01, 0.001, 60, 330, 0.05, "Parabolic", 0.001, 0, "Straight", "Robust"
        ),
    }


def voice() -> None:
    import opensmile

    ours, seconds = features(VOWELS)
    rows, praat_seconds = timed(praat, VOWELS)
    theirs = pd.DataFrame(rows, index=[file.stem for file in VOWELS])
    print("f0_median within 2 %:", ((ours.f0_median / theirs.f0_median - 1).abs() < 0.02).sum(), "of", len(ours))
    print(ours[theirs.columns].corrwith(theirs, method="spearman").round(3).to_string())
    print(f"Vowels: Inkling {seconds:.2f} s, Praat {praat_seconds:.1f} s")
    smile = opensmile.Smile(opensmile.FeatureSet.eGeMAPSv02)
    for name, files in {"Vowels": VOWELS, "Read speech": READ}.items():
        smile_seconds = timed(smile.process_file, [str(file) for file in files])[1]
        print(f"{name}: Inkling {features(files)[1]:.2f} s, openSMILE {smile_seconds:.1f} s")


def copies() -> None:
    """The median change of each measure, in per cent."""
    ways = {"44.1 kHz": ("wav", "-ar 44100"), "-20 dB": ("wav", "-af volume=0.1"), "MP3": ("mp3", "-ar 44100 -b:a 64k")}
    for files in VOWELS[::5], READ[::5]:
        original = features(files)[0]
        changes = {}
        for name, (extension, options) in ways.items():
            with tempfile.TemporaryDirectory() as folder:
                for file in files:
                    ffmpeg("-i", file, *options.split(), f"{folder}/{file.stem}.{extension}")
                changes[name] = 100 * (features([Path(folder)])[0] / original - 1).abs().median()
        print(pd.DataFrame(changes).round(1))


def memory() -> None:
    for minutes in 6, 60:
        with tempfile.TemporaryDirectory() as folder:
            ffmpeg("-stream_loop", -1, "-i", READ[0], "-t", 60 * minutes, f"{folder}/long.wav")
            # GNU time, since a child of this process would inherit its peak.
            command = ["time", "-f", f"{minutes} minutes: %M kB", os.environ["INKLING_PROGRAM"], "features", folder]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def error_rate(texts: Sequence[str]) -> float:
    """In per cent, without case or punctuation."""
    said = dict(line.split(" ", 1) for line in (SPEECH / "read/transcripts.txt").read_text().splitlines())
    errors = total = 0
    for file, text in zip(READ, texts, strict=True):
        right, heard = (re.findall(r"[a-z0-9']+", words.lower()) for words in (said[file.stem], text))
        row = list(range(len(heard) + 1))
        for word in right:
            above, row = row, [row[0] + 1]
            for i, other in enumerate(heard):
                row.append(min(above[i] + (word != other), above[i + 1] + 1, row[i] + 1))
        errors += row[-1]
        total += len(right)
    return 100 * errors / total


def words(model: str, converted: str = "") -> None:
    """`model` is a whole copy of the hub's folder, and `converted` the same model for faster-whisper."""
    import torch
    from faster_whisper import WhisperModel
    from transformers import WhisperForConditionalGeneration, WhisperProcessor

    with tempfile.TemporaryDirectory() as out:
        seconds = inkling("transcribe", *READ, "--model", model, "--language", "en", "--out", out)[1]
        texts = [json.loads(Path(out, f"{file.stem}.json").read_text())["text"] for file in READ]
    print(f"Inkling: {error_rate(texts):.1f} % in {seconds:.0f} s")
    sounds = [np.frombuffer(ffmpeg("-i", file, "-f", "f32le", "-"), np.float32) for file in READ]

    torch.set_num_threads(1)
    network, processor = WhisperForConditionalGeneration.from_pretrained(model), WhisperProcessor.from_pretrained(model)

    def reference(sound: Any) -> Any:
        spectrogram = processor(sound, sampling_rate=16000, return_tensors="pt").input_features
        tokens = network.generate(spectrogram, language="en", task="transcribe", num_beams=1)
        return processor.batch_decode(tokens, skip_special_tokens=True)[0]

    peers = {"Transformers": reference}
    if converted:
        fast = WhisperModel(converted, compute_type="int8", cpu_threads=1)
        peers["faster-whisper"] = lambda sound: "".join(
            segment.text for segment in fast.transcribe(sound, language="en", beam_size=1, word_timestamps=True)[0]
        )
    for name, peer in peers.items():
        texts, seconds = timed(peer, sounds)
        print(f"{name}: {error_rate(texts):.1f} % in {seconds:.0f} s")


if __name__ == "__main__":
    parts: dict[str, Callable[..., None]] = {"voice": voice, "copies": copies, "memory": memory, "words": words}
    parts[sys.argv[1]](*sys.argv[2:])
