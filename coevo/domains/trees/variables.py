"""What a run of trees records, beyond what every run does."""

from coevo.lattice import variables as of_lattice
from coevo.support.variable import CURVE, Variable

_NODE = ("node",)
RECORDED = of_lattice.RECORDED | {
    "oversize_offspring": Variable((), "offspring refused for passing max_size"),
    "held_out_error": Variable((), "mean error of the final host on held-out problems"),
    "best_found_held_out_error": Variable((), "held-out error of the best host found"),
    "constant_error": Variable((), "mean error of the targets' median"),
    "constant_held_out_error": Variable((), "held-out error of the targets' median"),
    "linear_error": Variable((), "mean error of a least-squares plane"),
    "linear_held_out_error": Variable((), "held-out error of a least-squares plane"),
    "target": Variable(("problem",), "value of the target"),
    "best_host": Variable(CURVE, "root node of the best host"),
    "node_symbol": Variable(
        _NODE,
        "index in: + - * % sin cos exp log sqrt, constant, variables; "
        "from -1 down: inv neg pow square tanh abs, your own",
    ),
    "node_constant": Variable(_NODE, "value of a constant node"),
    "node_left": Variable(_NODE, "first argument of the node; 0 if none"),
    "node_right": Variable(_NODE, "second argument of the node; 0 if none"),
}

# A problem's variables become coordinates of the history, so they cannot take these names.
RESERVED_NAMES = {*RECORDED, *_NODE, *of_lattice.COORDINATES}
