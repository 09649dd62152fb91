"""The config that Snakemake was given, read as `coevo run` reads it."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from coevo.config.reading import Config, parse_assignments, read_config
from coevo.errors import InputError


def workflow_config(config: Mapping[str, Any], given: Any, argv: Sequence[str]) -> Config:
    """`config` is the Snakefile's, and `given` is Snakemake's `workflow.config_settings`.

    Snakemake reads YAML 1.1, leaves nested `--config` values as text, and keeps only the last of
    a repeated option. So its files and assignments are read again, from their source.
    """
    if config != given.overwrite_config:
        return read_config(config)  # from a workflow that uses this one as a module
    _restore_repeated_options(given, argv)
    return read_config(*given.configfiles, parse_assignments(given.config_args, "--config"))


def _restore_repeated_options(given: Any, argv: Sequence[str]) -> None:
    """In `given` itself, from which Snakemake writes the command lines of cluster jobs."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="append", default=[])
    parser.add_argument("--config", "-C", nargs="*", action="append", default=[])
    parser.add_argument("--directory", "-d")
    typed, _ = parser.parse_known_args(argv)
    if len(typed.configfile) > 1:
        if typed.directory:
            raise InputError("with --directory, list every file after a single --configfile")
        given.configfiles = [Path(name).absolute() for names in typed.configfile for name in names]
    if len(typed.config) > 1:
        given.config_args = [assignment for group in typed.config for assignment in group]
