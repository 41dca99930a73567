"""Input that would take unbounded time or memory, each refused in a new process that may use 1 GB."""

import base64
import json
import resource
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

from aggviz import example
from benchmarks.worst_scenes import coherence_scene

_MEGABYTE_OF_SPACES = b" " * 2**20
_UNPACKED_MEGABYTES = 2048
_ZSTANDARD = 93
# Links and lessons have no command, so these stand in for one.
_READ_WITH = """
import sys
from aggviz import InputError
from aggviz.{} import {} as read
try:
    read(open(sys.argv[1]).read())
except InputError:
    sys.exit(2)
"""
_COMMANDS = {
    "json": ("-m", "aggviz", "check"),
    **dict.fromkeys(["csv", "xlsx"], ("-m", "aggviz", "forecasts")),
    **dict.fromkeys(["eval", "parquet", "jsonl"], ("-m", "aggviz", "teams")),
    "link": ("-c", _READ_WITH.format("scene.links", "unpack")),
    "lesson": ("-c", _READ_WITH.format("lessons.files", "read_lesson")),
}


def scene_with(field, text):
    return json.dumps(example().to_dict() | {field: [text]})


def pigeonholes():
    """Thirteen partitions over twelve exclusive columns, which have no world."""
    grid = [[f"x{12 * row + column}" for column in range(12)] for row in range(13)]
    rows = [f"partition({', '.join(row)})" for row in grid]
    columns = [f"exclusive({', '.join(column)})" for column in zip(*grid, strict=True)]
    return json.dumps(coherence_scene(156, rows + columns, 2))


def huge_link():
    stream = zlib.compressobj()
    parts = [stream.compress(_MEGABYTE_OF_SPACES) for _ in range(_UNPACKED_MEGABYTES)]
    return base64.urlsafe_b64encode(b"".join([*parts, stream.flush()])).decode()


def write_huge_workbook(file):
    small = file.with_name("small.xlsx")
    openpyxl.Workbook().save(small)
    with zipfile.ZipFile(small) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            with target.open(name, "w", force_zip64=True) as member:
                member.write(source.read(name))
                if name.endswith("sheet1.xml"):
                    for _ in range(_UNPACKED_MEGABYTES):
                        member.write(_MEGABYTE_OF_SPACES)


def write_huge_inspect_log(file):
    """Its one sample, packed with Zstandard, states a size of 1 MB."""
    packed = pa.compress(_MEGABYTE_OF_SPACES, "zstd", asbytes=True) * _UNPACKED_MEGABYTES
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("header.json", json.dumps({"eval": {"model": "m"}}))
        archive.writestr("samples/1_epoch_1.json", packed)
        sample = archive.infolist()[-1]
        sample.compress_type, sample.file_size = _ZSTANDARD, len(_MEGABYTE_OF_SPACES)


def write_huge_parquet(file):
    """One long text, stored once and used on every row."""
    rows = 16 * _UNPACKED_MEGABYTES
    question = pa.DictionaryArray.from_arrays([0] * rows, ["x" * 2**16])
    pq.write_table(pa.table({"question": question, "estimate": [1] * rows, "truth": [1] * rows}), file)


def seconds_to_refuse(file):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))

    start = perf_counter()
    command = [sys.executable, *_COMMANDS[file.suffix[1:]], file]
    ended = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap_memory)
    assert ended.returncode == 2, (file.name, ended.stderr)
    return perf_counter() - start


def measure():
    """Seconds by the kind of input, with Python's start-up included."""
    texts = {
        "nested JSON.json": "[" * 1_000_000,
        "nested wall.json": scene_with("constraints", "(" * 400_000 + "systems" + ")" * 400_000),
        "nested relation.json": scene_with("relations", "not (" * 8000 + "systems" + ")" * 8000),
        "huge exponent.json": scene_with("constraints", "systems <= 1e999999999999 blockchain"),
        "too many questions.csv": "clique,relation,question,forecaster,probability\n"
        + "".join(f"c,ladder,q{index},f,0.5\n" for index in range(1001)),
        "no world.json": pigeonholes(),
        "nested lesson.lesson": '{"version": 1, "steps": ' + "[" * 500_000,
        "2 GB link.link": huge_link(),
        "too many samples.jsonl": json.dumps({"question": "a", "estimate": [1] * 2 * 10**6, "truth": 1}) * 20,
    }
    writers = {
        "2 GB workbook.xlsx": write_huge_workbook,
        "2 GB Inspect log.eval": write_huge_inspect_log,
        "2 GB Parquet file.parquet": write_huge_parquet,
    }
    with TemporaryDirectory() as folder:
        for name, text in texts.items():
            Path(folder, name).write_text(text)
        for name, write in writers.items():
            write(Path(folder, name))
        return {Path(name).stem: seconds_to_refuse(Path(folder, name)) for name in [*texts, *writers]}
