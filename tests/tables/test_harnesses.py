"""Logs that lm-evaluation-harness and Inspect wrote load with no mapping, and agree with their own accuracy."""

import io
import json
import re
import struct
import zipfile
from dataclasses import replace
from pathlib import Path
from statistics import mean

import pytest

from aggviz import InputError
from aggviz.tables.harnesses import inspect_files
from aggviz.tables.reader import read_table
from aggviz.tables.schema import Column, Schema
from tests.tables.samples import rows_of, saved_lines

LOGS = Path(__file__).parent / "logs"
SCHEMA = Schema(
    (
        Column("question", "label"),
        Column("estimate", "label", gaps=True),
        Column("truth", "label", gaps=True, other_names="target"),
        Column("model", "label", optional=True),
    )
)


def read(name, schema=SCHEMA, **mapping):
    return read_table((LOGS / name).read_bytes(), schema, mapping)


def lines_of(name):
    return [json.loads(text) for text in (LOGS / f"samples_{name}.jsonl").read_bytes().splitlines()]


def read_lines(lines):
    return read_table(saved_lines(lines), SCHEMA)


def are_right(table):
    return table.frame["estimate"].astype(str) == table.frame["truth"].astype(str)


def inspect_json():
    return json.loads((LOGS / "errored.json").read_bytes())


def members_of(name):
    archive = zipfile.ZipFile(LOGS / name)
    return {part.filename: inspect_files._unpacked(archive, part) for part in archive.infolist()}


def deflated(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "used", "metric"),
    [
        ("once", "flexible-extract", "exact_match"),
        ("aliases", "word", "exact_match"),
        ("choice", "none", "acc"),
        ("choice_text", "none", "acc"),
    ],
)
def test_each_document_counts_once_and_has_the_harnesss_mark(name, used, metric):
    lines = [line for line in lines_of(name) if line["filter"] == used]
    table = read(f"samples_{name}.jsonl")
    assert are_right(table).tolist() == [line[metric] == 1 for line in lines]
    assert table.frame["question"].tolist() == [line["doc"]["question"] for line in lines]


def test_a_filter_that_keeps_every_repeat_is_followed():
    kept = [
        answer for line in lines_of("every_repeat") if line["filter"] == "all" for answer in line["filtered_resps"][0]
    ]
    assert "[invalid]" in kept
    expected = [answer.replace("[invalid]", "").replace(",", "") for answer in kept]
    assert read("samples_every_repeat.jsonl").frame["estimate"].tolist() == expected


@pytest.mark.parametrize("used", ["score-first", "maj@5"])
def test_repeats_that_the_filters_dropped_are_extracted_in_the_same_way(used):
    lines = [line for line in lines_of("repeats") if line["filter"] == used]
    replies = [reply for line in lines for reply in line["resps"][0]]
    table = read_lines(lines)
    assert table.frame["estimate"].tolist() == [each.partition(" is ")[2][:-1].replace(",", "") for each in replies]
    assert table.frame["truth"].unique().tolist() == ["18", "1250", "42", "15"]
    assert f"the number after “answer is”, which agrees with the filter “{used}”" in table.warnings[0]


def test_replies_that_no_usual_pattern_explains_ask_for_one():
    table = read_lines(line | {"filtered_resps": ["eighteen"]} for line in lines_of("repeats"))
    assert len(table.frame) == 20
    assert "--extract" in table.warnings[0]


def test_the_replies_themselves_can_be_read():
    replies = [reply for line in lines_of("repeats")[:4] for reply in line["resps"][0]]
    for_a_pattern = replace(SCHEMA, whole_replies=True)
    for table in read("samples_repeats.jsonl", estimate="resps"), read("samples_repeats.jsonl", for_a_pattern):
        assert table.frame["estimate"].tolist() == replies
        assert table.warnings == ()
    by_header = read("graded.eval", estimate="output.completion")
    assert rows_of(by_header) == rows_of(read("graded.eval", for_a_pattern))
    assert rows_of(by_header)[0][1] == "It must be Paris."


def test_older_logs_that_name_no_filter_count_each_document_once():
    older = [
        {key: value for key, value in line.items() if key not in ("filter", "metrics")} for line in lines_of("once")
    ]
    assert rows_of(read_lines(older)) == rows_of(read("samples_once.jsonl"))


def test_two_runs_in_one_file_are_pointed_out():
    table = read_lines(lines_of("repeats") * 2)
    assert len(table.frame) == 40
    assert "4 documents again" in table.warnings[1]


def test_documents_with_one_text_stay_apart():
    table = read_lines(line | {"doc": {"question": "Which?"}} for line in lines_of("choice"))
    assert table.frame["question"].tolist() == [f"Which? (id {at})" for at in range(4)]


@pytest.mark.parametrize("target_is_text", [False, True])
def test_among_numbers_the_marks_tell_an_index_from_a_choice(target_is_text):
    lines = lines_of("choice")
    for line in lines:
        for at, request in enumerate(line["arguments"].values()):
            request["arg_1"] = f" {3 - at}"
        line["target"] = str(3 - int(line["target"])) if target_is_text else line["target"]
    table = read_lines(lines)
    assert table.frame["truth"].tolist() == ["choice 1: 3", "choice 2: 2", "choice 3: 1", "choice 4: 0"]
    assert table.warnings == ()


@pytest.mark.parametrize(
    ("answer", "target", "mark", "estimate", "warning"),
    [
        ("$1,250.", "1250", 1, "1250", ""),
        ("1.2346e+05", "123456", 1, "123456", ""),
        ("$.", "18", 0, "", ""),
        ("the Nile", "Nile", 1, "Nile", "marked 1 of 1 answer right, though they differ"),
        ("19", "18", 1, "19", "other numbers than the target"),
        ("nile", "Nile", 0, "nile", "marked 1 of 1 answer wrong"),
    ],
)
def test_where_a_mark_and_a_comparison_disagree(answer, target, mark, estimate, warning):
    table = read_lines([lines_of("once")[0] | {"filtered_resps": [answer], "target": target, "exact_match": mark}])
    assert table.frame["estimate"].tolist() == [estimate]
    assert warning in table.warnings[0] if warning else table.warnings == ()


@pytest.mark.parametrize("name", ["sums.eval", "choice.eval", "graded.eval", "errored.json"])
def test_one_agent_has_inspects_own_accuracy(name):
    header = inspect_json() if name.endswith("json") else json.loads(members_of(name)["header.json"])
    table = read(name)
    by_question = are_right(table).groupby(table.frame["question"].array).mean()
    assert mean(by_question) == pytest.approx(header["results"]["scores"][0]["metrics"]["accuracy"]["value"])
    assert len(table.frame) == header["results"]["completed_samples"]
    assert set(table.frame["model"]) == {"mockllm/scripted"}
    assert table.frame["question"].iloc[0].startswith("What is")


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("sums.eval", "first scorer, “match”.*scores.includes.answer"),
        ("graded.eval", "marked 5 of 9 answers right.*4 of 9 answers are whole replies.*--extract"),
        ("errored.json", "1 sample with an error or no score .id “2” in epoch 2"),
        ("cancelled.json", "The run was cancelled"),
    ],
)
def test_inspect_logs_say_what_was_chosen_or_is_missing(name, warning):
    assert re.search(warning, " ".join(read(name).warnings))


def test_an_older_archive_of_a_run_that_has_not_ended():
    members = members_of("choice.eval")
    del members["header.json"]
    table = read_table(deflated(members), SCHEMA)
    assert rows_of(table) == rows_of(read("choice.eval"))
    assert "had not ended" in table.warnings[0]


def test_inspect_samples_with_one_text_stay_apart():
    log = inspect_json()
    for sample in log["samples"]:
        sample["input"] = [{"role": "user", "content": [{"type": "text", "text": "Which?"}, {"type": "image"}]}]
    table = read_table(json.dumps(log).encode(), SCHEMA)
    assert table.frame["question"].unique().tolist() == ["Which? (id 1)", "Which? (id 2)"]


def test_replies_that_are_refused_as_numbers_come_with_the_cure():
    numbers = Schema((Column("question", "label"), Column("estimate", "number")))
    with pytest.raises(InputError, match=r"(?s)sample 1, column “estimate”.*--extract"):
        read("graded.eval", numbers)


@pytest.mark.parametrize(
    ("cause", "content"),
    [
        ("name starts with samples_", lambda: (LOGS / "results.json").read_bytes()),
        ("line 1: The field “resps”", lambda: saved_lines([lines_of("once")[0] | {"resps": 1}])),
        ("holds no answers", lambda: saved_lines([lines_of("once")[0] | {"resps": [[["-1.5", "False"]]]}])),
        ("no finished sample", lambda: json.dumps(inspect_json() | {"samples": None}).encode()),
        ("Inspect log is damaged", lambda: (LOGS / "sums.eval").read_bytes()[:5000]),
    ],
)
def test_a_file_that_holds_no_answers_says_so(cause, content):
    with pytest.raises(InputError, match=cause):
        read_table(content(), SCHEMA)


@pytest.mark.parametrize("packing", ["zstd", "deflate"])
def test_an_archive_is_never_unpacked_past_what_it_states(packing):
    data = bytearray((LOGS / "sums.eval").read_bytes() if packing == "zstd" else deflated(members_of("sums.eval")))
    stated_size = data.rindex(b"PK\x01\x02", 0, data.rindex(b"samples/")) + 24
    struct.pack_into("<I", data, stated_size, 100)
    with pytest.raises(InputError, match="more than it states"):
        read_table(bytes(data), SCHEMA)
    struct.pack_into("<I", data, stated_size, 2**31)
    with pytest.raises(InputError, match="over the limit"):
        read_table(bytes(data), SCHEMA)
