"""The cart-pole network of section 4.2. All but eqs. 19 and 20 is our reconstruction."""

import math

import numpy as np

from coevo.support.jit import allocating_kernel, kernel

GRAVITY, CART_MASS, POLE_MASS, HALF_LENGTH, FORCE, TIME_STEP = 9.8, 1.0, 0.1, 0.5, 10.0, 0.02
TRACK_LIMIT, ANGLE_LIMIT = 2.4, 0.2094
INPUT_SCALES = (TRACK_LIMIT, 2.0, ANGLE_LIMIT, 2.0)
STARTS = ((0.0, 0.0, 0.1, 0.0), (1.0, 0.0, -0.05, 0.0))
EPISODE_STEPS = 500
INPUTS, MOST_HIDDEN, GENE_BITS, SIZE_SCALE = 4, 10, 4, 120
MINIMAL_FITNESS = 1 - (1 + 5) / SIZE_SCALE  # the paper's one node and five weights, balancing
REMEMBERED = 8_191  # a prime

State = tuple[float, float, float, float]  # x, its rate, θ, its rate


@kernel
def step(state: State, force: float) -> State:
    """Eqs. 19 and 20, advanced by one explicit Euler step."""
    x, speed, angle, spin = state
    sin, cos, mass = math.sin(angle), math.cos(angle), CART_MASS + POLE_MASS
    push = (force + POLE_MASS * HALF_LENGTH * spin * spin * sin) / mass
    inertia = HALF_LENGTH * (4 / 3 - POLE_MASS * cos * cos / mass)
    angular = (GRAVITY * sin - cos * push) / inertia
    linear = push - POLE_MASS * HALF_LENGTH * angular * cos / mass
    return (
        x + TIME_STEP * speed,
        speed + TIME_STEP * linear,
        angle + TIME_STEP * spin,
        spin + TIME_STEP * angular,
    )


@kernel
def _gene(bits: np.ndarray, start: int) -> int:
    value = 0
    for bit in bits[start : start + GENE_BITS]:
        value = 2 * value + bit
    return value


@allocating_kernel
def decode(bits: np.ndarray, presence: int) -> np.ndarray:
    """For each hidden node, four input weights and an output weight; 0 where one is absent."""
    weights = np.empty((1 + MOST_HIDDEN * _gene(bits, 0) // 2**GENE_BITS, INPUTS + 1))
    for i in range(weights.size):
        start = GENE_BITS + i * (presence + GENE_BITS)
        present = not presence or bits[start]
        weights.flat[i] = (_gene(bits, start + presence) - 7.5) / 7.5 if present else 0.0
    return weights


@kernel
def balance(weights: np.ndarray, state: State, trajectory: np.ndarray) -> int:
    """The steps survived from `state`. `trajectory` gets the state before each step."""
    for survived in range(EPISODE_STEPS):
        for i in range(INPUTS):
            trajectory[survived, i] = state[i]
        output = 0.0
        for node in weights:
            activation = 0.0
            for i in range(INPUTS):
                activation += node[i] * (state[i] / INPUT_SCALES[i])
            # Only the output's sign matters, and with one node tanh cannot change it.
            output += node[INPUTS] * (activation if len(weights) == 1 else math.tanh(activation))
        state = step(state, FORCE * np.sign(output))
        if abs(state[0]) > TRACK_LIMIT or abs(state[2]) > ANGLE_LIMIT:
            return survived
    return EPISODE_STEPS


@allocating_kernel
def share_survived(weights: np.ndarray) -> float:
    trajectory, survived = np.empty((EPISODE_STEPS, INPUTS)), 0
    for start in STARTS:
        survived += balance(weights, start, trajectory)
    return survived / (len(STARTS) * EPISODE_STEPS)


def empty_memo() -> np.ndarray:
    """Rows of a network's fitness, its number of nodes and its weights."""
    return np.zeros((REMEMBERED, 2 + MOST_HIDDEN * (INPUTS + 1)))


def network_fitness(bits: np.ndarray, presence: int, memo: np.ndarray) -> float:
    """Most strings spell a network that has been tried, so `memo` is a direct-mapped cache."""
    weights = decode(bits, presence)
    flat, code = weights.ravel(), 0
    for weight in flat:
        code = (31 * code + int(15 * weight)) % REMEMBERED
    row = memo[code]
    known = row[1] == len(weights)
    for i in range(len(flat)):
        known &= row[2 + i] == flat[i]
        row[2 + i] = flat[i]
    if not known:
        size = len(weights) + np.count_nonzero(weights)
        row[0], row[1] = share_survived(weights) * (1 - size / SIZE_SCALE), len(weights)
    return row[0]
