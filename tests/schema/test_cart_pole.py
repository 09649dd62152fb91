import numpy as np
import pytest
from gymnasium.envs.classic_control import CartPoleEnv

from coevo.schema import cart_pole


def genome(text, length):
    return np.array(list(text.replace(" ", "").ljust(length, "0")), np.uint8)


def test_dynamics_agree_with_gymnasium_step_for_step():
    rng, environment = np.random.default_rng(0), CartPoleEnv()
    for _ in range(20):
        environment.reset(seed=int(rng.integers(1000)))
        state, ended = tuple(environment.state), False
        while not ended:
            right = int(rng.integers(2))
            ended = environment.step(right)[2]
            state = cart_pole.step(state, 10.0 if right else -10.0)
            assert state == pytest.approx(tuple(environment.state), rel=1e-10, abs=1e-13)


def test_decoding():
    weights = cart_pole.decode(genome("0001 1111 0000 1000 0111 1100", 204), 0)
    assert weights.tolist() == [[1, -1, 0.5 / 7.5, -0.5 / 7.5, 4.5 / 7.5]]
    assert len(cart_pole.decode(genome("1111", 204), 0)) == 10
    weights = cart_pole.decode(genome("0000 01111 11111 10000 00000 11111", 254), 1)
    assert weights.tolist() == [[0, 1, -1, 0, 1]]


def test_fitness_is_survival_times_smallness():
    balancing = genome("0000 1001 1001 1111 1111 1111", 204)
    assert (
        cart_pole.network_fitness(balancing, 0, cart_pole.empty_memo())
        == cart_pole.MINIMAL_FITNESS
        == 0.95
    )

    environment, survived = CartPoleEnv(), 0
    for start in cart_pole.STARTS:  # a network that pushes away from the pole's lean
        environment.reset()
        environment.state = np.array(start)
        while not environment.step(int(environment.state[2] < 0))[2]:
            survived += 1
    falling = genome("0000 00000 00000 10000 00000 11111", 254)
    assert cart_pole.network_fitness(falling, 1, cart_pole.empty_memo()) == survived / 1000 * (
        1 - 3 / 120
    )


def test_a_remembered_network_has_the_fitness_that_it_would_have_had():
    rng, memo = np.random.default_rng(0), cart_pole.empty_memo()
    strings = rng.integers(2, size=(600, 254), dtype=np.uint8)
    strings[:, :3] = 0  # one node, so that networks recur and collide
    fresh = [cart_pole.network_fitness(string, 1, cart_pole.empty_memo()) for string in strings]
    for _ in range(2):
        assert [cart_pole.network_fitness(string, 1, memo) for string in strings] == fresh
