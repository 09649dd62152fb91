"""A copy of the project in a temporary folder, driven as a user would."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from helpers import ROOT

import coevo

PARTS = ("Snakefile", "coevo", "config", "examples", "profiles", "studies", "workflow")


class Project:
    def __init__(self, folder: Path):
        self.folder = folder
        self.cores = ("--cores", "2")
        self.configfiles = ["config/quick.yaml"]
        self.environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # jobs start faster

    @classmethod
    def copied(cls, folder, source=ROOT, parts=PARTS):
        folder.mkdir(parents=True)
        for part in parts:
            copy = shutil.copytree if (source / part).is_dir() else shutil.copy2
            copy(source / part, folder / part)
        return cls(folder)

    @property
    def results(self):
        return self.folder / "results" / "quick"

    def command(self, *arguments):
        files = ["--configfile", *self.configfiles] if self.configfiles else []
        return [
            sys.executable,
            "-P",
            "-m",
            "snakemake",
            *files,
            *self.cores,
            "--nocolor",
            "--max-jobs-per-timespan=100/1s",  # Snakemake waits out a timespan before it exits
            *arguments,
        ]

    def snakemake(self, *arguments, succeeds=True, **options):
        done = subprocess.run(
            self.command(*arguments),
            cwd=self.folder,
            env=self.environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **options,
        )
        assert (done.returncode == 0) == succeeds, done.stdout[-4000:]
        return done.stdout

    def start(self, *arguments):
        """A call in a process group of its own, to be interrupted."""
        return subprocess.Popen(
            self.command(*arguments),
            cwd=self.folder,
            env=self.environment,
            text=True,
            stderr=subprocess.PIPE,
            start_new_session=True,
            # A shell's background jobs inherit an ignored SIGINT; a terminal's do not.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def pending(self, *arguments):
        """What a call would make, without suffixes: `runs/williams/random/0` and so on."""
        printed = self.snakemake("--dry-run", "--detailed-summary", *arguments)
        rows = [line.split("\t") for line in printed.splitlines() if "\tupdate pending" in line]
        return {re.sub(r"^results/quick/|\.\w+$", "", row[0]) for row in rows}

    def pending_runs(self, *arguments):
        return {
            name.removeprefix("runs/")
            for name in self.pending(*arguments)
            if name.startswith("runs/")
        }

    def edit(self, path, old, new):
        text = (self.folder / path).read_text()
        assert old in text
        (self.folder / path).write_text(text.replace(old, new))

    def digests(self):
        runs = self.results / "runs"
        return {
            p.relative_to(runs): coevo.open_history(p).attrs["data_digest"]
            for p in runs.rglob("*.nc")
        }
