"""The Gymnasium environment."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import benares
from benares.gym import HanoiEnv

PUZZLES = [
    {},
    {"disks": 4, "pegs": 4, "from_": "random"},
    {"disks": 3, "pegs": 9, "from_": "random", "rules": "star"},
    {"from_": "CAB", "to": "BBA", "rules": "cyclic", "smallest_first": True},
    {"disks": 3, "peg_names": "x,x,y", "from_": "random"},
]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_it_passes_gymnasiums_check(puzzle):
    check_env(gymnasium.make("benares/Hanoi-v0", **puzzle).unwrapped)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_mask_and_the_distance_are_exact(puzzle):
    env = HanoiEnv(**puzzle)
    observation, info = env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(60):
        stacks = env.position.stacks
        assert [
            next(peg for peg, stack in enumerate(stacks) if disk in stack) for disk in range(1, 1 + len(observation))
        ] == list(observation[::-1])
        tops = [stack[-1] if stack else 99 for stack in stacks]
        assert list(info["action_mask"]) == [tops[source] < tops[target] for source, target in env.edges]
        assert info["distance"] == env.puzzle.starting_at(stacks).distance().moves
        action = env.action_space.sample()
        legal = info["action_mask"][action]
        observation, reward, terminated, truncated, info = env.step(action)
        assert (reward, terminated, truncated) == (-1, info["distance"] == 0, False)
        assert (env.position.stacks != stacks) == legal


def test_a_shortest_solution_earns_the_best_return():
    env = HanoiEnv(5, 4, render_mode="ansi")
    _, info = env.reset(options={"from": "ABCDA"})
    assert env.render() == benares.Puzzle(pegs=4, from_="ABCDA").from_.draw()
    twin = copy.deepcopy(env)
    steps = [twin.step(env.edges.index(("ABCD".index(a), "ABCD".index(b)))) for _, a, b in env.puzzle.solve()]
    assert sum(step[1] for step in steps) == -info["distance"]
    assert [step[2] for step in steps] == [False] * (len(steps) - 1) + [True]
    assert (env.position.state, env.reset()[1]["distance"]) == ("ABCDA", 13)


def test_a_dead_end_does_not_end_the_episode():
    env = HanoiEnv(1, rules="AB,AC")
    env.reset()
    _, _, terminated, _, info = env.step(0)
    assert (terminated, info["distance"], list(info["action_mask"])) == (False, -1, [0, 0])
    with pytest.raises(benares.NoSolutionError):
        env.reset(options={"from": "B"})
    with pytest.raises(benares.InputError, match="no action"):
        env.step(-1)


def test_it_runs_in_a_vector():
    envs = gymnasium.make_vec("benares/Hanoi-v0", 3, disks=6, from_="random", max_episode_steps=5)
    observations, info = envs.reset(seed=2)
    assert len({tuple(observation) for observation in observations}) == 3
    assert (info["action_mask"].shape, info["distance"].shape) == ((3, 6), (3,))


def test_gymnasium_is_optional():
    script = "import sys; sys.modules['gymnasium'] = sys.modules['numpy'] = None; import benares; import benares.gym"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert run.stderr.endswith("pip install 'benares[gym]'\n")


@pytest.mark.parametrize("puzzle", [*PUZZLES, {"disks": 3, "peg_names": "1,2,3"}, {"disks": 3, "peg_names": "2,1,0"}])
def test_an_observation_serves_as_a_start(puzzle):
    env = HanoiEnv(**puzzle)
    _, info = env.reset(seed=1)
    observation, *_, info = env.step(info["action_mask"].argmax())
    again, same = env.reset(options={"from": observation})
    assert (again.tolist(), same["distance"]) == (observation.tolist(), info["distance"])


def test_a_vector_holds_distances_past_64_bits():
    envs = gymnasium.make_vec("benares/Hanoi-v0", 2, disks=70)
    assert list(envs.reset()[1]["distance"]) == [2**70 - 1] * 2
    assert list(envs.step([0, 1])[4]["distance"]) == [2**70 - 2, 2**70 - 1]


def test_an_environment_as_the_first_release_pickled_it_still_loads():
    env = HanoiEnv(2)
    env.reset(options={"from": "AB"})

    class Engine:
        def __reduce__(self):
            return benares._native.Game, (benares.Puzzle(2)._setup,)

    del env._engine, env._has_long_distances
    env._game = Engine()
    again = pickle.loads(pickle.dumps(env))
    assert again.step(again.edges.index((0, 2)))[4]["distance"] == 1
    assert again.reset()[1]["distance"] == 3
