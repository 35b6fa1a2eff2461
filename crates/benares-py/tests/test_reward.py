"""The reward: its formula, the shapes that trainers pass, and ways to cheat."""

import pickle
import random
from types import SimpleNamespace

import numpy as np
import pytest
import reasoning_gym

import benares
from benares import Puzzle, reward

BEST = [str(move) for move in Puzzle(3).solve()]


def score(lines, **columns):
    (value,) = reward(["\n".join(lines)], **{"disks": [3], **columns})
    return value


def test_the_formula():
    there_and_back = ["Move disk 1 from A to B", "Move disk 1 from B to A"]
    assert [score(BEST[:played]) for played in range(8)] == pytest.approx([*(n / 14 for n in range(7)), 1])
    assert score(there_and_back + BEST) == pytest.approx(1 / 2 + 7 / 9 / 2)
    assert score(there_and_back * 500) == score(["I give up."]) == 0
    assert score([*BEST[:4], "Move disk 3 from A to B", *BEST[4:]]) == score(BEST[:4])
    assert score([*BEST, "Move disk 3 from C to A"]) == 1 / 2
    assert score([*BEST, "Move disk 1 from C to A"]) == pytest.approx(6 / 14)
    assert score(["A->B"], disks=None, **{"from": ["CCA"]}) == 0
    assert score(["A->B"], disks=[1], rules=["AB,AC"]) == 0
    assert (score([], to=["A"]), score(there_and_back, to=["A"])) == (1, 0)
    assert score(["A->B"], disks=[5000]) < 1e-300


def distances(disks, pegs):
    """By a plain search from the goal. A position is the peg of each disk, smallest first."""
    found, layer = {(pegs[-1],) * disks: 0}, [(pegs[-1],) * disks]
    for position in layer:
        for _, after in neighbours(position, pegs):
            if after not in found:
                found[after] = found[position] + 1
                layer.append(after)
    return found


def neighbours(position, pegs):
    for disk, source in enumerate(position):
        for target in pegs:
            if target != source and not {source, target} & set(position[:disk]):
                yield (source, target), (*position[:disk], target, *position[disk + 1 :])


@pytest.mark.parametrize("pegs", ["ABC", "ABCD"])
def test_only_distance_counts_and_padding_never_helps(pegs):
    far, dice = distances(3, pegs), random.Random(1)
    for _ in range(150):
        position, moves = ("A",) * 3, []
        for _ in range(dice.randrange(1, 14)):
            choices = sorted(neighbours(position, pegs), key=lambda choice: far[choice[1]])
            move, position = choices[0] if dice.random() < 0.7 else dice.choice(choices)
            moves.append(move)
        whole, left = far[("A",) * 3], far[position]
        place = dice.randrange(len(moves))
        padded = [*moves[: place + 1], moves[place][::-1], *moves[place:]]
        plain, longer = (score(map("->".join, answer), pegs=[len(pegs)]) for answer in (moves, padded))
        assert plain == pytest.approx(max(0, whole - left) / whole / 2 if left else (1 + whole / len(moves)) / 2)
        assert longer == plain if left else 1 / 2 < longer < plain


def test_the_reader_does_not_choose_the_legal_moves():
    """Offered a wrong move beside each right one, a reader that took the legal one would solve the puzzle."""
    offers = [offer for move in Puzzle(3).solve()[1:] for offer in ((3, "B", "A"), move)]
    prose = [f"To make room we need to move disk {disk} from peg {a} to peg {b}." for disk, a, b in offers]
    assert score([BEST[0], *prose]) <= score(BEST[:1])


def test_the_reader_does_not_fill_in_a_move():
    vague = [f"Move disk {disk} from {source}" for disk, source, _ in Puzzle(3).solve()]
    assert score(vague) == score([f"Move to {target}" for _, _, target in Puzzle(4).solve()[1:]]) == 0
    # The names leave it open whether disk 1 goes to the goal or to the spare peg.
    assert score(["Move disk 1 from A to X"], disks=[1], peg_names=[["A", "X", "X"]]) == 0


@pytest.mark.parametrize("lead", ["For example, the first few moves:", "Final answer:", "```", "Or perhaps:", ""])
@pytest.mark.parametrize("tail", ["", "...", "and so on"])
def test_offering_several_lists_does_not_pick_the_best(lead, tail):
    """A text that holds a solution for each of two goals earns full credit for at most one of them."""
    first, second = (Puzzle(3, to=goal).solve().text() for goal in "BC")
    for last in (second, Puzzle(3, to="C").solve().text("list")):
        text = [lead, first + tail, lead, last + tail]
        assert min(score(text, to=["B"]), score(text, to=["C"])) < 1 / 2


def test_the_reader_does_not_stop_a_walk_at_the_goal():
    """This walk passes every position, so it would serve for any goal."""
    walk = Puzzle(3, rules="linear").solve()
    for between in ("Next.", "...", "```"):
        text = [line for move in walk for line in (str(move), between)] + ["..."]
        assert score(text, to=["B"]) < 1 / 2


def test_thinking_and_tools_earn_nothing():
    best = "\n".join(BEST)
    completions = [
        f"<think>{best}</think>",
        f"<think>{best}",
        [{"role": "assistant", "content": None, "reasoning_content": best}],
        [{"role": "assistant", "content": [{"type": "thinking", "text": best}]}],
        [{"role": "assistant", "content": ""}, {"role": "tool", "content": best}],
        [{"role": "assistant", "content": best}, {"role": "assistant", "content": "No idea."}],
        [],
        None,
    ]
    assert reward(completions, disks=3) == [0] * len(completions)


def test_it_takes_what_a_trainer_passes():
    tasks = benares.tasks(6, "2..4", "3..4", from_="random")
    answers = [f"Let me see.\n<answer>\n{Puzzle.from_record(task).solve().text()}</answer>" for task in tasks]
    columns = {name: [task[name] for task in tasks] for name in tasks[0]}
    # Neither a wrong length in the data nor a column with the name of a setting is heeded.
    columns.update(optimal=[1] * 6, response=[""] * 6, effort=["low"] * 6, strict=[True] * 6, self=[0] * 6)
    extras = {"prompts": columns.pop("prompt"), "completion_ids": [[1]] * 6, "trainer_state": object(), "log": print}
    chats = [[{"role": "assistant", "content": answer}] for answer in answers]
    parts = [[{"role": "assistant", "content": [{"type": "text", "text": answer}]}] for answer in answers]
    for function in (reward, pickle.loads(pickle.dumps(benares.Reward()))):
        assert function.__name__
        for completions in (answers, chats, parts):
            scores = function(completions=completions, **columns, **extras)
            assert scores == [1] * 6
            assert {type(value) for value in scores} == {float}
    assert reward([], disks=[]) == []
    assert reward(["A->C", "A->C"], disks=np.array([1, 1]), to=[None, "B"]) == [1, 0]
    assert benares.Reward(1, peg_names="x,y,z")(["x->z", "x->z"], to=[None, "y"]) == [1, 0]


@pytest.mark.parametrize(
    ("completions", "columns", "error", "words"),
    [
        (["A->C"], {}, benares.InputError, "completion 0: nothing shows how many disks"),
        (["A->C"] * 2, {"disks": [1, -1]}, benares.InputError, "completion 1"),
        (["A->C"] * 2, {"disks": [1]}, benares.InputError, "1 values for 2"),
        ("A->C", {"disks": 1}, benares.InputError, "single"),
        ([[17, 4]], {"disks": 1}, benares.InputError, "must be text"),
        ([[{"role": "assistant", "content": [17]}]], {"disks": 1}, benares.InputError, "must be text"),
        (["A->B"], {"disks": 1, "rules": "AB"}, benares.NoSolutionError, "no solution"),
        (["A->B"], {"disks": 70, "pegs": 4, "rules": "linear"}, benares.LimitError, "from the start is out of reach"),
    ],
)
def test_it_raises_rather_than_guess(completions, columns, error, words):
    with pytest.raises(error, match=words):
        reward(completions, **columns)


def test_more_effort_reaches_further():
    with pytest.raises(benares.LimitError):
        benares.Reward(8, 4, rules="linear", effort=1)(["A->B"])
    assert 0 < benares.Reward(8, 4, rules="linear", effort="1e7")(["A->B"])[0] < 0.01


def test_it_scores_the_tasks_of_reasoning_gym():
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", size=60, seed=5)
    for entry in dataset:
        data, lines = entry["metadata"], entry["answer"].splitlines()
        pegs = list(range(1, data["num_pegs"] + 1))
        puzzle = Puzzle(data["num_disks"], peg_names=pegs, from_=data["start_peg"], to=data["target_peg"])
        columns = {name: [value] for name, value in puzzle.to_record().items()}
        ours = puzzle.solve().text(template="Move disk {disk} from Peg {from} to Peg {to}")
        assert dataset.score_answer(ours, entry) == score([ours], **columns) == 1

        report = puzzle.check(entry["answer"])
        assert (report.moves, report.remaining) == (data["solution_length"], 0)
        assert score(lines, **columns) == pytest.approx((1 + report.optimal / len(lines)) / 2)
        assert 0 < score(lines[:-1], **columns) < 1 / 2
        assert puzzle.check([lines[0], *lines]).first_error == 2


def test_a_row_of_another_task_gets_none():
    assert reward(["AB AC BC", "42"], disks=[2, None]) == [1, None]
    assert reward(["AB AC BC", "42"], disks=np.array([2, np.nan]), goal=["C", "Add the numbers"]) == [1, None]
    assert reward(["AB AC BC", "42"], disks=[None, None], from_=["AA", None]) == [1, None]
    with pytest.raises(benares.InputError, match="completion 0"):
        reward(["AB AC BC"], disks=[None], from_=["AZ"])


def test_a_completion_that_ends_out_of_reach_gets_none_and_a_note():
    with pytest.warns(benares.Note, match="out of reach"):
        assert reward(["A->B B->C A->B", ""], disks=70, pegs=4) == [None, 0]


def test_messages_may_be_arrays_or_objects():
    message = {"role": "assistant", "content": "AB AC BC"}
    assert reward([np.array([{"role": "user", "content": "Go"}, message])], disks=[2]) == [1]
    assert reward(np.array([[message], [message]]), disks=2) == [1, 1]
    assert reward([[SimpleNamespace(**message)], SimpleNamespace(**message)], disks=2) == [1, 1]


def test_a_completion_cannot_pass_for_a_conversation():
    assert reward(['[{"role": "assistant", "content": "cut sh'], disks=2) == [0]


def test_it_reads_columns_as_a_batch_reads_fields():
    answer = "Move Small from B to C\nMove Big from B to A\nMove Small from C to A"
    assert reward([answer], disk_names=[["Big", "Small"]], start=["B"], goal=["A"]) == [1]
    assert benares.Reward(disk_names="Big,Small", from_="B", to="A")([answer]) == [1]


@pytest.mark.parametrize("names", [("source", "auxiliary", "target"), ("left", "middle", "right")])
def test_only_the_puzzles_own_names_earn(names):
    text = "\n".join(f"Move disk {disk} from {a} to {b}" for disk, a, b in Puzzle(3, peg_names=names).solve())
    assert Puzzle(3).check(text).verdict == "optimal"
    assert (score([text]), score([text], peg_names=[names])) == (0, 1)


@pytest.mark.parametrize("prompt", ["Use <answer> tags.", [{"role": "user", "content": "Use <answer> tags."}]])
def test_a_prompt_that_asks_for_an_answer_block_gets_no_reward_without_a_closed_one(prompt):
    moves = "\n".join(BEST)
    completions = [moves, f"<answer>\n{moves}", f"<answer>\n{moves}\n</answer>"]
    assert reward(completions * 2, disks=3, prompts=[prompt] * 3 + ["Solve it."] * 3) == [0, 0, 1, 1, 1, 1]


@pytest.mark.parametrize(
    "options", [{}, {"pegs": 4, "chat": True}, {"rules": "cyclic"}, {"peg_names": "0,1,2"}, {"peg_names": "L,M,R"}]
)
def test_an_honest_answer_to_a_task_earns_1_and_the_summary_agrees(options):
    tasks = benares.tasks(20, "2..4", from_="random", **options)
    answers = [f"Here goes.\n<answer>\n{Puzzle.from_record(task).solve().text()}</answer>" for task in tasks]
    columns = {name: [task[name] for task in tasks] for name in tasks[0]}
    assert reward(answers, **columns) == [1] * 20
    answers[1:] = answers[:-1]
    reports = benares.check_batch([{**task, "response": answer} for task, answer in zip(tasks, answers)])
    (row,) = benares.summarize(reports, by="pegs")
    assert row["reward"] == pytest.approx(sum(reward(answers, **columns)) / 20, abs=1e-5)
