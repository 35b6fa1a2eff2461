"""Single checks, batches and tasks."""

import csv
import dataclasses
import datetime
import io
import json
from types import SimpleNamespace

import numpy as np
import pandas
import pytest

import benares
from benares import Puzzle

PUZZLE = Puzzle(2)
TEXT = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C\n"


@pytest.mark.parametrize(
    "response",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT + "Done \ud83c",
        TEXT.encode(),
        TEXT.encode("utf-16"),
        bytearray(TEXT.encode("utf-8-sig")),
        io.StringIO(TEXT),
        io.BytesIO(TEXT.encode("utf-16")),
        [{"role": "user", "content": "A->C?"}, {"role": "assistant", "content": TEXT}],
        TEXT.splitlines(),
        PUZZLE.solve(),
        list(PUZZLE.solve()),
        iter(["AB", "A->C", "B C"]),
        [("A", "B"), ("A", "C"), ("B", "C")],
        [[1, 0, 1], [2, 0, 2], [1, 1, 2]],
        [(1, 2), (1, 3), (2, 3)],
        np.array([[1, 0, 1], [2, 0, 2], [1, 1, 2]]),
        [move._asdict() for move in PUZZLE.solve()],
    ],
    ids=lambda response: type(response).__name__,
)
def test_an_answer_may_come_in_any_form(response):
    report = PUZZLE.check(response)
    assert (report.verdict, report.moves, report.optimal, report.remaining, report.state) == ("optimal", 3, 3, 0, "CC")
    assert report


def test_a_path_is_read_and_a_text_is_never_taken_for_one(tmp_path):
    path = tmp_path / "answer.txt"
    path.write_text(TEXT, "utf-16")
    assert PUZZLE.check(path).verdict == "optimal"
    assert PUZZLE.check(str(path)).verdict == "unreadable"
    with pytest.raises(FileNotFoundError):
        PUZZLE.check(tmp_path / "missing.txt")


def test_a_long_answer_is_judged_across_its_blocks():
    puzzle = Puzzle(15, peg_names="é,ü,左")
    solution = puzzle.solve()
    for response in (solution.text(), solution):
        assert puzzle.check(response).verdict == "optimal"
    report = puzzle.check([*solution[:20_000], solution[19_999]])
    assert (report.verdict, report.first_error, report.remaining) == ("illegal", 20_001, 32_767 - 20_000)


def test_bad_moves_get_a_report_and_other_things_an_error():
    for response in ([None], [object()], ["A->B A->C"], [(1, "A")], b"\0\1\2" * 99, ""):
        assert not PUZZLE.check(response)
    for response in (None, 3, {"A": "B"}, {"AB", "AC"}):
        with pytest.raises(benares.InputError, match="response must be"):
            PUZZLE.check(response)


def test_an_exception_from_the_moves_comes_through():
    with pytest.raises(ZeroDivisionError):
        PUZZLE.check("AB" if step < 10_000 else 1 / 0 for step in range(20_000))


def test_a_report_has_the_fields_of_the_json():
    report = PUZZLE.check("A->C", trace=True, attempts=True)
    assert list(dataclasses.asdict(report)) == list(json.loads(report.json()))
    assert (report.first_waste, report.trace) == (1, [3])
    with pytest.raises(AttributeError):
        report.verdict = "optimal"


def test_a_bad_record_spoils_only_its_own():
    day = datetime.date(2026, 1, 2)
    records = [
        {"id": ("run", 1), "disks": 2, "response": TEXT, "day": day, 5: object()},
        {"id": 2, "disks": 10**5000, "response": TEXT},
        {"id": 3, "disks": day, "response": TEXT},
        {"id": 4, "disks": 2},
        None,
        {"disks": 2.0, "pegs": float("nan"), "from_": "A", "response": [{"role": "assistant", "content": TEXT}]},
        {"response": PUZZLE.solve()[:1]},
    ]
    reports = benares.check_batch(iter(records), keep=["day"], disks=2)
    assert [report.verdict for report in reports] == ["optimal", None, None, None, None, "optimal", "unfinished"]
    assert [report.id for report in reports] == [("run", 1), 2, 3, 4, None, None, None]
    assert [report.error is None for report in reports] == [True, False, False, False, False, True, True]
    assert [bool(report) for report in reports] == [True, False, False, False, False, True, False]
    assert (reports[0].kept, reports[1].kept) == ({"day": day}, {"day": None})
    with pytest.raises(benares.InputError, match="verdict"):
        benares.check_batch(records, keep="verdict")
    with pytest.raises(benares.InputError, match="single"):
        benares.check_batch(records[0])


@pytest.mark.parametrize("threads", [1, 2])
def test_a_batch_keeps_its_order(threads):
    records = [{"id": number, "disks": 1 + number % 9, "response": "A->C"} for number in range(5000)]
    reports = benares.check_batch(records, threads=threads)
    assert [(report.id, report.optimal) for report in reports] == [(n, 2 ** (1 + n % 9) - 1) for n in range(5000)]


def test_a_batch_may_be_a_file(tmp_path):
    records = [{"id": "a", "disks": 2, "model": "m", "response": TEXT}, {"id": "b", "disks": 3, "response": "AB"}]
    records[1]["model"] = "n"
    (tmp_path / "r.jsonl").write_text("\n".join(map(json.dumps, records)))
    with open(tmp_path / "r.csv", "w", encoding="utf-16", newline="") as file:
        table = csv.DictWriter(file, list(records[0]), delimiter=";")
        table.writeheader()
        table.writerows(records)
    expected = benares.check_batch(records, keep="model")
    assert benares.check_batch(tmp_path / "r.jsonl", keep="model") == expected
    assert benares.check_batch(str(tmp_path / "r.csv"), keep="model") == expected
    assert benares.check_batch(io.StringIO("\n\n".join(map(json.dumps, records))), keep="model") == expected
    with pytest.raises(FileNotFoundError, match="missing"):
        benares.check_batch(tmp_path / "missing.jsonl")


def test_a_batch_may_be_a_data_frame():
    tasks = [{**task, "response": "A->C"} for task in benares.tasks(4, 3, from_="random")]
    records = [*tasks, {"id": "with gaps", "disks": 1, "response": "A->C"}]
    expected, plain = benares.check_batch(records), pandas.DataFrame(records)
    for frame in (plain, plain.convert_dtypes()):
        assert benares.check_batch(frame) == benares.check_batch(row for _, row in frame.iterrows()) == expected
        assert benares.reward(frame["response"], **frame)[-1] == 1
        assert Puzzle.from_record(frame.iloc[-1]) == Puzzle(1)
    assert list(pandas.DataFrame(expected)["verdict"]) == [report.verdict for report in expected]


def test_tasks_with_a_response_are_records():
    tasks = benares.tasks(30, range(3, 6), range(3, 5), from_="random", seed=7)
    assert tasks == benares.tasks(30, "3..5", "3..4", from_="random", seed=7)
    assert {(task["disks"], task["pegs"]) for task in tasks} == {(n, p) for n in (3, 4, 5) for p in (3, 4)}
    reports = benares.check_batch({**task, "response": Puzzle.from_record(task).solve().text()} for task in tasks)
    assert [(report.id, report.verdict, report.moves) for report in reports] == [
        (task["id"], "optimal", task["optimal"]) for task in tasks
    ]


def test_a_record_reads_the_same_from_every_source(tmp_path):
    chat = [{"role": "human", "content": "BC BA CA"}, {"role": "ai", "content": "BC"}]
    records = [
        {"ID": "a", "disks": 2, "from_": "B", "to": "A", "response": "BC BA CA", "loss": float("nan")},
        {"ID": "b", "disks": 2, "from_": "B", "to": "A", "response": chat, "loss": float("inf")},
    ]
    lines = "Results\n" + "\n".join(map(json.dumps, records))
    (tmp_path / "r.jsonl").write_text(lines)
    pandas.DataFrame(records).to_csv(tmp_path / "r.csv")
    for source in (
        records,
        io.StringIO(lines),
        tmp_path / "r.jsonl",
        tmp_path / "r.csv",
        pandas.read_csv(tmp_path / "r.csv"),
    ):
        reports = benares.check_batch(source)
        assert [(report.id, report.verdict) for report in reports] == [("a", "optimal"), ("b", "unfinished")]
    record = {
        "num_disks": 2,
        "numPegs": 4,
        "goal": "B",
        "start": datetime.datetime(2026, 1, 2, tzinfo=datetime.timezone.utc),
    }
    assert Puzzle.from_record(record) == Puzzle(2, 4, to="B")


def test_messages_may_be_objects():
    parts = [SimpleNamespace(type="reasoning", reasoning="A->C"), SimpleNamespace(type="text", text=TEXT)]
    inspect = [SimpleNamespace(role="assistant", content=parts), SimpleNamespace(role="user", content="A->C")]
    langchain = (SimpleNamespace(type="human", content="A->C"), SimpleNamespace(type="ai", content=TEXT, tool_calls=[]))
    for response in (inspect, inspect[0], langchain, np.array(langchain)):
        assert PUZZLE.check(response).verdict == "optimal"
        assert benares.check_batch([{"disks": 2, "response": response}])[0].verdict == "optimal"


class Trickle(io.RawIOBase):
    """Takes a few bytes at a time, and now and then none, as a socket may."""

    def __init__(self):
        self.taken, self.calls = bytearray(), 0

    def writable(self):
        return True

    def write(self, block):
        self.calls += 1
        if self.calls % 50 == 0:
            return None
        self.taken += block[:100]
        return len(block[:100])


def test_a_short_write_loses_nothing():
    solution, binary, raw = Puzzle(9, peg_names="é,ü,左").solve(), Trickle(), Trickle()
    solution.write(binary)
    solution.write(io.TextIOWrapper(raw, "utf-8", write_through=True))
    assert binary.taken == raw.taken == solution.text().encode()


def test_too_much_memory_is_a_warning(capfd):
    for _ in range(2):
        with pytest.warns(benares.Note, match="more than this process can have"):
            assert benares.count(3, memory="1000TB") == 7
    assert not capfd.readouterr().err
