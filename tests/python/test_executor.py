import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from distributed import Client

import inkling
from conftest import keystrokes, with_warnings, write

STUDY = "[[data]]\nkind = 'typing'\nfiles = 'keys/{participant}/{task}.csv'\n"


@pytest.fixture(scope="module")
def cluster():
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        yield client


def assert_as_in_one_process(executor, inputs, batches=3, **options):
    alone, own_warnings = with_warnings(inkling.features, inputs, **options)
    spread, warnings = with_warnings(inkling.features, inputs, executor=executor, batches=batches, **options)
    pd.testing.assert_frame_equal(spread, alone, check_exact=True)
    assert sorted(warnings) == sorted(own_warnings)
    return spread, warnings


def write_study(people="ABCD"):
    Path("study.toml").write_text(STUDY)
    for i, person in enumerate(people):
        write(Path("keys", person, "copy.csv"), keystrokes(hold_ms=100 + i))


@pytest.mark.parametrize("options", [{}, {"by": "day", "set": "timing"}, {"include": "age >= 70"}])
def test_dask_measures_a_study_of_every_kind_as_one_process_does(cluster, study, options):
    table, _ = assert_as_in_one_process(cluster, study, **options)
    assert table["participant"].nunique() > 3


@pytest.mark.skipif("INKLING_DATA" not in os.environ, reason="INKLING_DATA is not set")
def test_dask_measures_neuroqwerty_as_one_process_does(cluster):
    table, _ = assert_as_in_one_process(cluster, Path(os.environ["INKLING_DATA"], "neuroqwerty"))
    assert len(table) == 85


def test_a_task_that_one_batch_alone_has_gets_its_columns_in_order(cluster):
    write_study("AB")
    write(Path("keys/C/answer.csv"), keystrokes())
    table, _ = assert_as_in_one_process(cluster, ".", set="keystroke")
    assert list(dict.fromkeys(name.split(".")[0] for name in table.columns[1:])) == ["answer", "copy"]


def test_lines_set_aside_in_a_shared_table_count_once(cluster):
    frame = pd.concat([keystrokes(participant=person) for person in "ABC"])
    frame.loc[5, "release_ms"] = 0
    write(Path("all.csv"), frame)
    for inputs in [frame, "all.csv"]:
        _, warnings = assert_as_in_one_process(cluster, inputs)
        assert "(3)" in warnings[0]


def test_people_named_after_relative_paths_keep_their_names(cluster):
    write_study("AB")
    table, _ = assert_as_in_one_process(cluster, "keys")
    assert list(table["participant"]) == ["keys/A/copy", "keys/B/copy"]


def test_a_second_call_sees_a_changed_file(cluster):
    write_study("A")
    assert list(inkling.features(".", executor=cluster)["hold_mean"]) == [100]
    write(Path("keys/A/copy.csv"), keystrokes(hold_ms=150))
    assert list(inkling.features(".", executor=cluster)["hold_mean"]) == [150]


def test_a_workers_error_arrives_as_it_is(cluster):
    write_study()
    write(Path("keys/C/copy.csv"), keystrokes().rename(columns={"press_ms": "press"}))
    with pytest.raises(inkling.DataError, match="C/copy.csv"):
        inkling.features(".", executor=cluster)


class Meddler:
    """Runs each task at once, after `before(n)` has changed the files."""

    def __init__(self, before):
        self.before, self.tasks = before, 0

    def submit(self, function, *arguments):
        self.before(self.tasks)
        self.tasks += 1
        future = Future()
        future.set_result(function(*arguments))
        return future


def test_a_worker_reads_only_its_own_peoples_files():
    def spoil_the_others(task):
        write_study()
        for person in ["CD", "AB"][task]:
            Path("keys", person, "copy.csv").write_text("This would be an error.")

    write_study()
    table = inkling.features(".", executor=Meddler(spoil_the_others), batches=2)
    assert list(table["hold_mean"]) == [100, 101, 102, 103]


def test_a_worker_that_lacks_a_file_says_so():
    write_study()
    with pytest.raises(inkling.DataError, match="A/copy.csv: a worker does not find this file"):
        inkling.features(".", executor=Meddler(lambda _: Path("keys/A/copy.csv").unlink()))


def test_takes_a_standard_executor_and_more_batches_than_people():
    write_study()
    with ThreadPoolExecutor(2) as pool:
        assert_as_in_one_process(pool, ".", batches=100)


def assert_same_results(executor, inputs, **options):
    alone, _ = with_warnings(inkling.run, inputs, **options)
    spread, _ = with_warnings(inkling.run, inputs, executor=executor, batches=4, **options)
    assert spread.results == alone.results
    pd.testing.assert_frame_equal(spread.predictions, alone.predictions, check_exact=True)


def small_table():
    draw = np.random.default_rng(1)
    table = pd.DataFrame(draw.normal(size=(40, 5)), columns=list("abcde"))
    return table.assign(id=[f"P{i}" for i in range(40)], case=(table["a"] + draw.normal(size=40) > 0).astype(int))


def test_dask_fits_folds_and_permutations_as_one_process_does(cluster, study):
    Path("few.toml").write_text(
        "data.sets = ['windows', 'lexical', 'words']\nprotocol = { folds = 2, repeats = 2, inner_folds = 2 }\n"
        "[[models]]\nname = 'all'\nsteps = ['motor_indices', 'tfidf', 'impute', 'forest']\n"
    )
    assert_same_results(cluster, study, recipe="few.toml", permutations=3)


class Killer:
    """Makes the worker that takes the third task die in it, once."""

    def __init__(self, client):
        self.client, self.tasks, self.mark = client, 0, Path("killed").absolute()

    def submit(self, function, *arguments):
        def dying(mark=self.mark):
            if not mark.exists():
                mark.touch()
                os.kill(os.getpid(), 9)
            return function(*arguments)

        self.tasks += 1
        return self.client.submit(dying) if self.tasks == 3 else self.client.submit(function, *arguments)


def test_a_killed_worker_changes_no_result(cluster):
    killer = Killer(cluster)
    assert_same_results(killer, small_table(), id="id", outcome="case", positive=1, permutations=19)
    assert killer.mark.exists()
