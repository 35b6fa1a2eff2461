"""Times the package beside the scorer of reasoning-gym. It takes the folder of the package and a measurement.

It prints our seconds and then theirs, each the best of a few runs. Every answer is asserted.
"""

import sys
import time

import reasoning_gym

sys.path.insert(0, sys.argv[1])

import benares


def _best(work, expected, runs=3):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        assert result == expected
    return min(times)


def _dataset(size, **ranges):
    return reasoning_gym.create_dataset("tower_of_hanoi", size=size, seed=1, **ranges)


def _options(entry):
    data = entry["metadata"]
    pegs = list(range(1, data["num_pegs"] + 1))
    return {"disks": data["num_disks"], "peg_names": pegs, "from": data["start_peg"], "to": data["target_peg"]}


def _checks(disks, pegs, calls, cut=False):
    puzzle = benares.Puzzle(disks, peg_names=list(range(1, pegs + 1)))
    solution = puzzle.solve()
    metadata = {"num_disks": disks, "num_pegs": pegs, "start_peg": 1, "target_peg": pegs}
    entry, scorer = {"metadata": {**metadata, "solution_length": solution.length}}, _dataset(1).score_answer
    parts = [solution[:-3] if cut and call % 2 else solution for call in range(calls)]
    answers = [part.text(template="Move disk {disk} from Peg {from} to Peg {to}") for part in parts]
    whole = [part is solution for part in parts]
    ours = _best(lambda: [puzzle.check(answer).verdict == "optimal" for answer in answers], whole, 5)
    return ours, _best(lambda: [scorer(answer, entry) == 1 for answer in answers], whole, 2)


def _reward():
    dataset = _dataset(200)
    entries = list(dataset) * 50
    answers, rows = [entry["answer"] for entry in entries], [_options(entry) for entry in entries]
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    solved = [True] * len(entries)
    ours = _best(lambda: [score > 0.5 for score in benares.reward(answers, **columns)], solved)
    return ours, _best(lambda: [dataset.score_answer(entry["answer"], entry) > 0.5 for entry in entries], solved, 2)


def _play():
    puzzle = benares.Puzzle(20)
    lines = puzzle.solve().text().splitlines()

    def play():
        game = puzzle.play()
        return sum(game.step(line).remaining for line in lines), game.report().verdict

    return (_best(play, (sum(range(len(lines))), "optimal"), 1),)


def _steps():
    from benares.gym import HanoiEnv

    env = HanoiEnv(8, 4)
    there_and_back = [env.edges.index((0, 1)), env.edges.index((1, 0))] * 50_000
    distance = env.reset()[1]["distance"]
    return (_best(lambda: [env.step(action)[4]["distance"] for action in there_and_back][-1], distance),)


_MEASUREMENTS = {
    "million": lambda: _checks(20, 3, 1),
    "small": lambda: _checks(3, 3, 10_000),
    "four-pegs": lambda: _checks(6, 4, 10_000, cut=True),
    "reward": _reward,
    "play": _play,
    "steps": _steps,
}

print(*_MEASUREMENTS[sys.argv[2]]())
