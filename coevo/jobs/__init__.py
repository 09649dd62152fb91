"""What the workflow's rules call: the job runner, and the few helpers that are not rules."""

from coevo.support.locations import PROJECT

SNAKEFILE = PROJECT / "Snakefile"  # for a workflow that uses this one as a module
