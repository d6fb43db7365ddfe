"""Steps a second of the environments, beside Gymnasium's own `Blackjack-v1` in the same run.

Every environment gets the same actions: hit or stand, by a coin tossed beforehand. Where neither is
legal, that declines or makes the first bet. Resets are timed but never counted as steps, not even
the steps in which a vector environment resets by itself. The time is this thread's CPU time, and
each figure is the median of several runs, at which the environments take turns.
"""

import statistics
import time
from collections.abc import Callable

import gymnasium
import numpy as np

import upcard.gym

REPEATS = 5
SINGLE_STEPS = 10_000
VECTOR_STEPS = 2_000_000
PEER = "Blackjack-v1"

Run = Callable[[], int]  # plays, and returns the number of steps that it took


def single(name: str) -> Run:
    env = gymnasium.make(name)
    actions = np.random.default_rng(1).integers(2, size=SINGLE_STEPS).tolist()
    env.reset(seed=1)

    def run() -> int:
        for action in actions:
            if env.step(action)[2]:
                env.reset()
        return len(actions)

    return run


def vector(name: str, num_envs: int, steps: int) -> Run:
    envs = gymnasium.make_vec(name, num_envs)
    choices = [upcard.gym.Action.STAND, upcard.gym.Action.HIT]
    batches = np.random.default_rng(1).choice(choices, (steps // num_envs, num_envs))
    envs.reset(seed=1)

    def run() -> int:
        resets = sum(np.count_nonzero(envs.step(actions)[2]) for actions in batches)
        return batches.size - int(resets)  # each end is followed by a step that only resets

    return run


def main() -> None:
    runs = {
        PEER: single(PEER),
        f"{PEER}, vector of 64": vector(PEER, 64, SINGLE_STEPS),
        "upcard/Blackjack-v0": single("upcard/Blackjack-v0"),
        "upcard/BlackjackShoe-v0": single("upcard/BlackjackShoe-v0"),
        "upcard/Blackjack-v0, vector of 64": vector("upcard/Blackjack-v0", 64, VECTOR_STEPS // 4),
        **{
            f"{name}, vector of 1,024": vector(name, 1024, VECTOR_STEPS)
            for name in ("upcard/Blackjack-v0", "upcard/BlackjackShoe-v0")
        },
    }
    speeds: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(1 + REPEATS):  # the first turn warms up
        for name, run in runs.items():
            began = time.thread_time()
            steps = run()
            speeds[name].append(steps / (time.thread_time() - began))
    medians = {name: statistics.median(figures[1:]) for name, figures in speeds.items()}
    for name, speed in medians.items():
        print(f"{name:42}{speed:12,.0f} steps a second {speed / medians[PEER]:8.1f} times")


if __name__ == "__main__":
    main()
