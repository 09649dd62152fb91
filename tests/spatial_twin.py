"""A slow, obvious twin of the spatial engine: nested tuples, each evaluated from scratch.

It shares nothing with the engine but the order of random draws and of sums.
"""

import math
from collections import Counter
from functools import reduce
from operator import add

import numpy as np

AXIS = [(4 * i - 50) / 10 for i in range(26)]
X, Y = np.array([(x, y) for x in AXIS for y in AXIS]).T
TARGET = 1 / (1 + 1 / ((X * X) * (X * X))) + 1 / (1 + 1 / ((Y * Y) * (Y * Y)))
FUNCTIONS, TERMINALS = ["+", "-", "*", "%"], ["x", "y", "constant"]


def values(tree):
    if not isinstance(tree, tuple):
        return {"x": X, "y": Y}.get(tree, np.full(676, tree if isinstance(tree, float) else 0.0))
    a, b = values(tree[1]), values(tree[2])
    with np.errstate(all="ignore"):
        if tree[0] == "%":
            return np.where(b == 0, 1.0, a / b)
        return {"+": np.add, "-": np.subtract, "*": np.multiply}[tree[0]](a, b)


def errors(tree):
    return np.nan_to_num(abs(TARGET - values(tree)), nan=np.inf, posinf=np.inf)


def subtrees(tree):
    return [tree, *subtrees(tree[1]), *subtrees(tree[2])] if isinstance(tree, tuple) else [tree]


def size(tree):
    return len(subtrees(tree))


def prefix(tree):
    return " ".join(node[0] if isinstance(node, tuple) else str(node) for node in subtrees(tree))


def replaced(tree, index, new):
    if index == 0:
        return new
    symbol, left, right = tree
    if index <= size(left):
        return symbol, replaced(left, index - 1, new), right
    return symbol, left, replaced(right, index - 1 - size(left), new)


def in_order(numbers):
    return reduce(add, map(float, numbers))


def interleaved(numbers):
    numbers = list(numbers)
    return in_order(in_order(numbers[lane::8]) for lane in range(8))


class Twin:
    def __init__(self, settings):
        self.s, self.rng = settings, np.random.default_rng(settings.seed)
        side = settings.lattice_size
        self.cells = range(side * side)
        self.neighbours = [
            [(row + i) % side * side + (column + j) % side for i in (-1, 0, 1) for j in (-1, 0, 1)]
            for row in range(side)
            for column in range(side)
        ]
        self.hosts = self.grow(1)
        self.ages = [0 for _ in self.cells]
        self.parasites = None
        if "coevolution" in settings.method and settings.parasite_start:
            x, y = settings.parasite_start
            self.parasites = [26 * AXIS.index(x) + AXIS.index(y) for _ in self.cells]
        elif "coevolution" in settings.method:
            self.parasites = self.rng.integers(676, size=len(self.cells)).tolist()
        self.evaluations = self.refused = 0

    def constants(self, count):
        return (-1 + 2 * self.rng.random(count)).tolist()

    def grow(self, level):
        choices = TERMINALS if level == self.s.initial_depth else FUNCTIONS + TERMINALS
        if level == 1 and self.s.initial_root == "function":
            choices = FUNCTIONS
        symbols = [choices[i] for i in self.rng.integers(len(choices), size=len(self.cells))]
        trees = [c if s == "constant" else s for s, c in zip(symbols, self.constants(len(symbols)))]
        if level == self.s.initial_depth:
            return trees
        left, right = self.grow(level + 1), self.grow(level + 1)
        return [(t, left[c], right[c]) if t in FUNCTIONS else t for c, t in enumerate(trees)]

    def host_fitness(self, error):
        method, count = self.s.method, len(self.cells)
        if method in ("coevolution", "random"):
            if method == "random":
                problems = self.rng.integers(676, size=(count, 9))
            else:
                problems = [[self.parasites[n] for n in near] for near in self.neighbours]
            self.evaluations += 9 * count
            return [in_order(error[c][p] for p in problems[c]) / 9 for c in self.cells]
        if method == "global_coevolution":
            self.evaluations += count * count
            repeats = Counter(self.parasites)
            terms = [[e[p] * repeats[p] if repeats[p] else 0 for p in range(676)] for e in error]
            return [interleaved(row) / count for row in terms]
        self.evaluations += 676 * count
        if method == "complete":
            return [interleaved(e) / 676 for e in error]
        covered = [e <= self.s.tolerance for e in error]
        solvers = sum(covered)
        return [-interleaved(1 / solvers[p] if c[p] else 0 for p in range(676)) for c in covered]

    def select(self, fitness, sizes):
        winners = []
        for near, rank_draw, tie_draw in zip(self.neighbours, *self.rng.random((2, len(fitness)))):
            second = {
                "random": [0] * 9,
                "neighbour_order": range(9),
                "smaller_tree": [sizes[n] for n in near],
            }[self.s.rank_ties]
            keys = [(fitness[n], key) for n, key in zip(near, second)]
            rank = next((i for i in range(8) if rank_draw < 1 - 0.5 ** (i + 1)), 8)
            tied = [n for n, key in zip(near, keys) if key == sorted(keys)[rank]]
            winners.append(tied[int(tie_draw * len(tied))])
        return winners

    def chosen(self, rate):
        if self.s.variation == "independent":
            return [c for c, draw in enumerate(self.rng.random(len(self.cells))) if draw < rate]
        return sorted(self.rng.integers(len(self.cells), size=round(rate * len(self.cells))))

    def vary(self, offspring):
        cells = self.chosen(self.s.crossover_rate)
        partners = self.rng.integers(9, size=len(cells))
        for cell, partner, here, there in zip(cells, partners, *self.rng.random((2, len(cells)))):
            donor, tree = self.hosts[self.neighbours[cell][partner]], offspring[cell]
            child = replaced(
                tree, int(here * size(tree)), subtrees(donor)[int(there * size(donor))]
            )
            self.refused += size(child) > self.s.largest
            offspring[cell] = tree if size(child) > self.s.largest else child
        cells = self.chosen(self.s.mutation_rate)
        points, picks = self.rng.random((2, len(cells)))
        for cell, point, pick, constant in zip(cells, points, picks, self.constants(len(cells))):
            index = int(point * size(offspring[cell]))
            node = subtrees(offspring[cell])[index]
            if isinstance(node, tuple):
                node = (FUNCTIONS[int(pick * 4)], *node[1:])
            else:
                node = ["x", "y", constant][int(pick * 3)]
            offspring[cell] = replaced(offspring[cell], index, node)

    def mutate_parasites(self):
        draws = self.rng.random(len(self.cells))
        cells = [c for c in self.cells if draws[c] < self.s.parasite_mutation_rate]
        for cell, direction in zip(cells, self.rng.integers(4, size=len(cells))):
            i, j = divmod(self.parasites[cell], 26)
            i, j = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)][direction]
            if 0 <= i < 26 and 0 <= j < 26:
                self.parasites[cell] = 26 * i + j

    def breed(self, error):
        winners = self.select(self.host_fitness(error), [size(host) for host in self.hosts])
        if self.parasites:
            self.evaluations += len(self.cells)
            harm = [-error[c][self.parasites[c]] for c in self.cells]
            self.parasites = [self.parasites[w] for w in self.select(harm, [0] * len(harm))]
        offspring = [self.hosts[w] for w in winners]
        self.vary(offspring)
        if self.parasites:
            self.mutate_parasites()
        if self.s.shuffle == "both":
            order = self.rng.permutation(len(self.cells))
            winners, offspring = [winners[c] for c in order], [offspring[c] for c in order]
        if self.parasites and self.s.shuffle != "none":
            self.parasites = [self.parasites[c] for c in self.rng.permutation(len(self.cells))]
        self.ages = [
            self.ages[w] + 1 if t == self.hosts[w] else 0 for w, t in zip(winners, offspring)
        ]
        self.hosts = offspring
        return winners

    def observe(self, solved, true_fitness, best):
        seen = {
            "best_true_fitness": true_fitness[best],
            "best_size": size(self.hosts[best]),
            "best_host": prefix(self.hosts[best]),
            "mean_size": sum(map(size, self.hosts)) / len(self.cells),
            "solved_by": sum(solved),
            "phenotype_counts": sorted(Counter(map(bytes, solved)).values(), reverse=True),
        }
        if self.parasites:
            local = [solved[c][self.parasites[n]] for c in self.cells for n in self.neighbours[c]]
            seen["parasites"] = np.reshape(self.parasites, (math.isqrt(len(self.cells)), -1))
            seen["solved_local"] = np.mean(local)
            seen["solved_any_parasite"] = np.mean([s[self.parasites] for s in solved])
        return seen

    def run(self):
        """What was seen in each generation, and the outcome."""
        generations, any_correct, lineage = [], [], [0 for _ in self.cells]
        while True:
            error = [errors(host) for host in self.hosts]
            solved = [e <= self.s.tolerance for e in error]
            true_fitness = [interleaved(e) / 676 for e in error]
            merit = [(true_fitness[c], -self.ages[c], size(self.hosts[c]), c) for c in self.cells]
            generations.append(self.observe(solved, true_fitness, min(merit)[-1]))

            correct = [c for c in self.cells if solved[c].all()]
            any_correct.append(bool(correct))
            lineage = [lineage[c] + 1 if c in correct else 0 for c in self.cells]
            needed = self.s.stable_generations
            stable = {
                "age": [c for c in correct if self.ages[c] >= needed],
                "lineage": [c for c in correct if lineage[c] > needed],
                "presence": correct if any_correct[-needed:] == [True] * needed else [],
            }[self.s.stability]
            if stable or len(generations) > self.s.generations:
                break
            lineage = [lineage[winner] for winner in self.breed(error)]
        final = min(merit[c] for c in stable or self.cells)[-1]
        return generations, {
            "success": bool(stable),
            "final_true_fitness": true_fitness[final],
            "final_size": size(self.hosts[final]),
            "final_host": prefix(self.hosts[final]),
            "first_correct_generation": any_correct.index(True) if any(any_correct) else -1,
            "evaluations": self.evaluations,
            "oversize_offspring": self.refused,
        }
