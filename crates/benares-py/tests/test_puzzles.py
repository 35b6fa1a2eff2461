"""Counts, solutions and positions."""

import io
import itertools
import sys
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest

import benares
from benares import Move, Puzzle


def tower(disks, source="A", target="C", spare="B"):
    if disks == 0:
        return []
    return [*tower(disks - 1, source, spare, target), (disks, source, target), *tower(disks - 1, spare, target, source)]


def test_counts_are_integers():
    assert [benares.count(n, pegs=4) for n in range(1, 13)] == [1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81]
    assert type(benares.count(200)) is int
    for disks in (0, 64, 65, 2048, 2049, 100_000):
        assert benares.count(disks) == 2**disks - 1
    assert benares.count(10**18, mod=10**9 + 7) == pow(2, 10**18, 10**9 + 7) - 1
    assert benares.count(7, 4, solutions=True) == 2468
    assert benares.count(9, 4, search=True, threads=1, memory="200MB", without=["pruning", "symmetry"]) == 41
    with pytest.raises(benares.InputError, match="for n in range"):
        benares.count(range(1, 13))


def test_a_presumed_count_is_not_given_as_proved():
    with pytest.warns(benares.Note, match="Frame–Stewart") as notes:
        assert benares.count(10, pegs=5) == 31
    assert notes[0].filename == __file__
    assert Puzzle(10, 5).distance().optimality == Puzzle(10, 5).solve().optimality == "presumed"
    assert Puzzle(6, 5).distance(search=True).optimality == "searched"


def test_a_goal_out_of_reach_is_an_answer():
    puzzle = Puzzle(2, rules="AB,BA")
    assert puzzle.distance().moves is None
    assert (puzzle.hint().remaining, puzzle.hint().moves) == (None, [])
    for ask in (puzzle.solve, lambda: benares.count(2, rules="AB,BA")):
        with pytest.raises(benares.NoSolutionError):
            ask()


def test_a_solution_is_indexed_and_sliced_like_a_list():
    solution, plain = Puzzle(4).solve(), tower(4)
    assert list(solution) == plain
    assert list(reversed(solution)) == plain[::-1]
    assert [solution[index] for index in range(-15, 15)] == plain * 2
    ends = [None, -20, -4, 0, 3, 15, 20]
    for cut in itertools.starmap(slice, itertools.product(ends, ends, [None, 2, 100, -1, -3])):
        part = solution[cut]
        assert (list(part), len(part), bool(part)) == (plain[cut], len(plain[cut]), bool(plain[cut]))
        assert part[1::2] == plain[cut][1::2]
    assert (solution.index((4, "A", "C")), solution.count((1, "A", "B"))) == (7, 3)
    assert solution[:3] == Puzzle(2).solve() != solution[:2]
    with pytest.raises(IndexError):
        solution[15]
    with pytest.raises(TypeError):
        solution["3"]


@pytest.mark.parametrize("stride", [1, 3, 64, 65, -1, -7])
def test_a_long_solution_comes_in_order(stride):
    assert list(Puzzle(14).solve()[5:][::stride]) == tower(14)[5:][::stride]


def test_a_solution_is_lazy():
    solution = Puzzle(disks=64).solve()
    assert solution.length == 2**64 - 1
    assert solution[2**63 - 1] == Move(disk=64, from_="A", to="C") == solution.at("2^63").move
    assert list(solution[-2:]) == [(2, "A", "C"), (1, "B", "C")]
    assert solution[:: 2**62].length == 4
    assert next(iter(solution)) == (1, "A", "B")
    with pytest.raises(OverflowError, match="length"):
        list(solution)


@pytest.mark.parametrize("puzzle", [Puzzle(300), Puzzle(5000, 4), Puzzle(from_="ABCDA", pegs=4, rules="linear")])
def test_locate_undoes_at(puzzle):
    solution = puzzle.solve()
    for step in (0, 1, solution.length // 3, solution.length):
        there = solution.at(step)
        assert solution.locate(there) == solution.locate(there.state) == solution.locate(there.stacks) == step
        assert puzzle.starting_at(there).from_.stacks == there.stacks
    with pytest.raises(benares.PastEndError, match="past the end"):
        solution.at(solution.length + 1)


def test_printing_never_trips_the_limit_on_digits():
    puzzle = Puzzle(20_000)
    solution, report = puzzle.solve(), puzzle.check("A->B", trace=True)
    things = [puzzle, solution, solution[5:], solution.at(2**19_999 + 1), puzzle.hint(), puzzle.distance(), report]
    for thing in [*things, benares.check_batch([{"disks": 20_000, "response": "", "id": -(10**5000)}])]:
        assert 0 < len(repr(thing)) < 2000
        assert str(thing)
    assert "about 3.98e6020" in repr(solution)
    for count in (benares.count(20_000), solution.length, report.optimal, puzzle.hint().remaining):
        digits = str(count)
        assert digits == repr(count) == f"{count}" == f"{count:d}" == f"{count:,}".replace(",", "")
        assert (f"{count:.2e}", f"{count:x}") == ("3.98e+6020", "f" * 5000)
        assert (len(digits), int(digits[-9:])) == (6021, (2**20_000 - 1) % 10**9)
    with pytest.raises(benares.InputError, match="too large"):
        Puzzle(10**5000)
    with pytest.raises(benares.InputError, match="negative"):
        solution.at(-(10**5000))


def test_options_take_python_values():
    puzzle = Puzzle(from_="AACB")
    assert puzzle == Puzzle(from_=["A", "A", "C", "B"]) == Puzzle(from_=((4, 3), (1,), (2,)))
    assert puzzle == Puzzle(np.int64(4), from_=np.array(list("AACB"))) == Puzzle(4.0, from_=puzzle.from_)
    assert puzzle == Puzzle.from_record(puzzle.to_record()) == eval(repr(puzzle))
    assert len({puzzle, Puzzle(from_="aacb"), Puzzle(4)}) == 2
    assert (puzzle.disks, puzzle.pegs, puzzle.rules, puzzle.to.stacks) == (4, 3, "all", [[], [], [4, 3, 2, 1]])
    assert Puzzle(3, rules=[("A", "B"), ("B", "C"), ("C", "A")]) == Puzzle(3, rules="cyclic")
    assert Puzzle(2, from_=0, to=1).solve()[0] == (1, "0", "2")
    with pytest.warns(benares.Note, match="counting the pegs from 1"):
        assert Puzzle(2, from_=1, to=2).peg_names == ["1", "2", "3"]


def test_no_disks_and_too_many_to_list():
    assert list(Puzzle(0).solve()) == []
    assert Puzzle(0).solve().at(0).draw()
    assert Puzzle(0).check("").verdict == "optimal"
    assert Puzzle(10**18).to.state == "C"
    with pytest.raises(benares.LimitError):
        Puzzle(10**18).solve()


def endless():
    nest = []
    nest.append(nest)
    return nest


@pytest.mark.parametrize(
    "value", [-1, 2.5, True, float("inf"), object(), b"3", "\ud800", {"a": 1}, endless()], ids=type
)
@pytest.mark.parametrize(
    "name", ["disks", "pegs", "from_", "rules", "peg_names", "memory", "threads", "mod", "without"]
)
def test_a_bad_value_is_an_input_error(name, value):
    with pytest.raises(benares.InputError):
        benares.count(**{"disks": 3, name: value})


def test_moves_are_written_to_paths_and_files(tmp_path):
    solution = Puzzle(15, peg_names="左,中,右").solve()
    text = "".join(f"{move}\n" for move in solution)
    binary, characters, path = io.BytesIO(), io.StringIO(), tmp_path / "moves.txt"
    for file in (binary, characters, path):
        solution.write(file)
    assert solution.text() == binary.getvalue().decode() == characters.getvalue() == path.read_text("utf-8") == text
    with pytest.raises(benares.InputError):
        solution.write(path, template="{nothing}")
    assert path.stat().st_size == len(text.encode())
    assert solution[20:10].text() == ""
    with pytest.raises(benares.InputError, match="step"):
        solution[::2].text()
    with pytest.raises(benares.LimitError, match="256 MiB"):
        Puzzle(64).solve().text()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_failed_write_raises_the_files_error():
    with pytest.raises(OSError, match="No space"):
        Puzzle(64).solve().write("/dev/full")


def test_notebooks_show_pictures():
    puzzle = Puzzle(3, peg_names=["<b>", "&", "end"])
    solution = puzzle.solve()
    reports = [puzzle.check([(1, 0, 0)]), *benares.check_batch([{"disks": 2, "response": "A->B A->B"}])]
    for thing in (puzzle, puzzle.to, solution, solution[2:4], solution.at(3), puzzle.explore(), *reports):
        assert thing._repr_svg_() == thing.svg()
        assert ElementTree.fromstring(thing.svg()).tag.endswith("}svg")
    assert Puzzle(64).solve()._repr_svg_() == Puzzle(64).solve()[:255].svg()
    assert Puzzle(5000)._repr_svg_() is Puzzle(5000).solve()._repr_svg_() is solution[::2]._repr_svg_() is None
    with pytest.raises(benares.LimitError):
        Puzzle(5000).svg()


def test_the_sizes_of_tasks_may_be_gaps_but_not_lists():
    assert benares.tasks(1, 3.0, pegs=float("nan")) == benares.tasks(1, 3, pegs="") == benares.tasks(1, 3)
    with pytest.raises(benares.InputError, match=r"^disks: give a number, or a range"):
        benares.tasks(1, range(3, 9, 2))
