"""Raw English to sentences, tags, lemmas and trees, against spaCy's small model. Each has one core."""

from collections.abc import Iterable

import spacy
from threadpoolctl import threadpool_limits

from compared.timing import Comparison, Setting, best_of, time_call, time_program

Tags = dict[tuple[int, int], str]
"""By a token's start and end in the text without its spaces."""


def tags_by_place(tokens: Iterable[tuple[str, str]]) -> Tags:
    tags, end = {}, 0
    for form, tag in tokens:
        start, end = end, end + len("".join(form.split()))
        tags[start, end] = tag
    return tags


def compare_parser(setting: Setting) -> Comparison:
    files = sorted((setting.data / "news-conferences").glob("*.txt"))[: setting.part_of(20)]
    texts = [file.read_text(encoding="utf-8") for file in files]
    joined = setting.scratch / "text.txt"
    joined.write_text("\n\n".join(texts), encoding="utf-8")
    command = ("taskset", "--cpu-list", 0, setting.program, "parse", joined, "--language", "en")
    ours, printed = best_of(3, lambda: time_program(*command))
    # Inkling finds no named entities. Small batches are the quickest with texts this long.
    pipeline = spacy.load("en_core_web_sm", exclude=["ner"])
    with threadpool_limits(1):
        theirs, documents = time_call(lambda: list(pipeline.pipe(texts, batch_size=1)))

    rows = (line.split("\t") for line in printed.splitlines())
    found = tags_by_place((row[1], row[3]) for row in rows if row[0].isdigit())
    expected = tags_by_place((token.text, token.pos_) for text in documents for token in text if not token.is_space)
    same = sum(found.get(place) == tag for place, tag in expected.items()) / len(expected)
    return Comparison(
        f"Tag and parse {sum(len(text.split()) for text in texts):,} English words, on one core",
        f"spaCy {spacy.about.__version__}",
        ours,
        theirs,
        same >= 0.85,
        f"{100 * same:.1f} % of tokens have the same extent and part of speech",
    )
