"""Operon's own search, stopped at its first solution.

SymbolicRegressor takes no callback, so this assembles the same algorithm from the bindings.
"""

import sys
import time
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np
import pyoperon as op
from pyoperon.sklearn import SymbolicRegressor

from coevo.domains.trees.problems import Problems

DEFAULT = SymbolicRegressor()
# Operon has no protected division, and gets division and subtraction for 1/x and -x.
SYMBOLS = {
    **{"+": "Add", "-": "Sub", "*": "Mul", "%": "Div", "inv": "Div", "neg": "Sub"},
    **{"sin": "Sin", "cos": "Cos", "exp": "Exp", "log": "Logabs", "sqrt": "Sqrtabs"},
    "square": "Square",
}


class Settings(NamedTuple):
    iterations: int  # of Levenberg-Marquardt, on each offspring's coefficients
    population: int
    length: int
    depth: int
    objective: str  # mse or mae, after linear scaling
    nsga2: bool = False  # with length as a second objective
    generations: int = DEFAULT.generations
    evaluations: int = DEFAULT.max_evaluations


class Search:
    """Operon's parts hold bare pointers to each other, so each is kept as an attribute."""

    def __init__(self, problems: Problems, functions: tuple[str, ...], settings: Settings) -> None:
        self.start, self.targets, self.settings = time.process_time(), problems.targets, settings
        self.columns = np.asfortranarray(np.c_[problems.points.T, problems.targets], np.float32)
        self.data, self.rows = op.Dataset(self.columns), op.Range(0, len(problems))
        *inputs, target = sorted(self.data.Variables, key=lambda variable: variable.Index)
        self.inputs = [variable.Hash for variable in inputs]
        self.problem = problem = op.Problem(self.data)
        problem.TrainingRange = problem.TestRange = self.rows
        problem.Target, problem.InputHashes = target, self.inputs
        symbols = ["Constant", "Variable", *(SYMBOLS[name] for name in functions)]
        problem.ConfigurePrimitiveSet(reduce(or_, (int(getattr(op.NodeType, s)) for s in symbols)))
        self.primitives, self.table = problem.PrimitiveSet, op.DispatchTable()
        self._add_variation()
        self._add_selection()

    def _add_variation(self) -> None:
        limits = self.settings.depth, self.settings.length
        self.creator = op.BalancedTreeCreator(self.primitives, self.inputs, 0.0)
        self.trees = op.UniformLengthTreeInitializer(self.creator)
        shortest = self.primitives.FunctionArityLimits()[0] + 1
        self.trees.ParameterizeDistribution(shortest, DEFAULT.initialization_max_length)
        self.trees.MinDepth, self.trees.MaxDepth = 1, 1000
        self.coefficients = op.NormalCoefficientInitializer()
        nudges = op.NormalOnePointMutation(), op.NormalMultiPointMutation()
        for normal in (self.coefficients, *nudges):
            normal.ParameterizeDistribution(0, 1)
        famous = op.DiscretePointMutation()
        for constant in op.Math.Constants:
            famous.Add(constant, 1.0)
        self.mutations = [
            *nudges,
            famous,
            op.ChangeVariableMutation(self.inputs),
            op.ChangeFunctionMutation(self.primitives),
            op.InsertSubtreeMutation(self.creator, self.coefficients, *limits),
            op.ReplaceSubtreeMutation(self.creator, self.coefficients, *limits),
            op.RemoveSubtreeMutation(self.primitives),
        ]
        self.mutation = op.MultiMutation()
        for mutation in self.mutations:
            self.mutation.Add(mutation, 1.0)
        self.crossover = op.SubtreeCrossover(DEFAULT.crossover_internal_probability, *limits)
        self.optimiser = op.LMOptimizer(self.table, self.problem, self.settings.iterations, 0)
        self.local_search = op.CoefficientOptimizer(self.optimiser)

    def _add_selection(self) -> None:
        self.metric = getattr(op, self.settings.objective.upper())()
        self.evaluator = self.error = op.Evaluator(self.problem, self.table, self.metric, True)
        self.comparison = op.SingleObjectiveComparison(0)
        if self.settings.nsga2:
            self.length, self.comparison = op.LengthEvaluator(self.problem), op.CrowdedComparison()
            self.evaluator = op.MultiEvaluator(self.problem)
            self.evaluator.Add(self.error)
            self.evaluator.Add(self.length)
        self.evaluator.Budget = self.settings.evaluations
        self.selector = op.TournamentSelector(self.comparison)
        self.selector.TournamentSize = DEFAULT.tournament_size
        self.reinserter, self.sorter = op.KeepBestReinserter(self.comparison), op.RankSorter()
        self.generator = op.BasicOffspringGenerator(
            *(self.evaluator, self.crossover, self.mutation),
            *(self.selector, self.selector, self.local_search),
        )

    def run(self, seed: int, tolerance: float, limit: float) -> tuple[float, float]:
        """The CPU seconds, without those of checking, and the least largest error at the end."""
        config = op.GeneticAlgorithmConfig(
            generations=self.settings.generations,
            max_evaluations=self.settings.evaluations,
            local_iterations=self.settings.iterations,
            population_size=self.settings.population,
            pool_size=self.settings.population,
            p_crossover=DEFAULT.crossover_probability,
            p_mutation=DEFAULT.mutation_probability,
            p_local=DEFAULT.local_search_probability,
            p_lamarck=DEFAULT.lamarckian_probability,
            epsilon=1e-8,  # NSGA-II must tell errors apart far below the tolerance squared
            seed=seed,
            max_time=sys.maxsize,
        )
        parts = config, self.problem, self.trees, self.coefficients, self.generator, self.reinserter
        self.algorithm = algorithm = (
            op.NSGA2Algorithm(*parts, self.sorter)
            if self.settings.nsga2
            else op.GeneticProgrammingAlgorithm(*parts)
        )
        # No host with a worse objective than this can be a solution. The margin is for rounding.
        hopeful = 1.01 * tolerance ** (2 if self.settings.objective == "mse" else 1)
        seconds, error, stopped = 0.0, np.inf, False

        def check() -> None:
            nonlocal seconds, error, stopped
            if stopped:
                return
            seconds += time.process_time() - self.start
            front = algorithm.BestFront if self.settings.nsga2 else [algorithm.BestModel]
            hosts = [min(front, key=lambda host: host.GetFitness(0))]
            if hosts[0].GetFitness(0) <= hopeful:
                hosts = [host for host in algorithm.Individuals if host.GetFitness(0) <= hopeful]
            error = self.least_largest_error(hosts)
            if stopped := error <= tolerance or seconds >= limit:
                self.evaluator.Budget = 0
            self.start = time.process_time()

        algorithm.Run(op.RandomGenerator(np.uint64(seed)), check, 1)
        return seconds, error

    def least_largest_error(self, hosts: list[op.Individual]) -> float:
        """After the linear scaling that Operon adds to a finished model."""
        trees = [host.Genotype for host in hosts]
        values = np.empty((len(trees), len(self.targets)), np.float32)
        op.EvaluateTrees(trees, self.data, self.rows, values.ravel(), 1)
        with np.errstate(all="ignore"):
            centred = values - values.mean(axis=1, keepdims=True, dtype=float)
            targets = self.targets - self.targets.mean()
            slopes = centred @ targets / (centred**2).sum(axis=1)
            errors = np.abs(slopes[:, None] * centred - targets).max(axis=1)
        return float(np.fmin(errors, np.inf).min())
