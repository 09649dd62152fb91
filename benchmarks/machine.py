"""The instructions that the benchmarks may use, and what they ran on."""

import os
import platform
import re
from importlib.metadata import distributions
from pathlib import Path

from benchmarks.options import Tables

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
AVX2 = {
    "NUMBA_CPU_NAME": "x86-64-v3",
    "NUMBA_CPU_FEATURES": "+avx,+avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe,+popcnt",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
}
PACKAGES = ("numpy", "numba", "snakemake", "pyoperon", "gplearn", "deap", "cellpylib", "cax")


def restrict(avx2: bool) -> None:
    """For this process and all that it starts. NumPy and Numba must not have loaded yet."""
    os.environ.update(ONE_THREAD | (AVX2 if avx2 else {}))


def describe() -> Tables:
    import numpy as np
    import pyoperon

    from coevo.support.jit import CPU_FEATURES

    cpu = platform.processor()
    if (info := Path("/proc/cpuinfo")).exists():
        fields = re.findall(r"^(?:model name|cpu family)\s*: (.*)", info.read_text(), re.MULTILINE)
        cpu = f"{fields[1]}, family {fields[0]}" if fields else cpu
    used = CPU_FEATURES.split(",")
    installed = {package.name.lower(): package.version for package in distributions()}
    operon = re.findall(r"rev\. \w+|\w+-precision|-march=\S+", pyoperon.Version())
    facts = {
        "CPU": f"{cpu}, {os.cpu_count()} cores",
        "Python": f"{platform.python_version()} on {platform.system()}",
        "Numba's vectors": ", ".join(f for f in ("avx2", "avx512f", "neon") if f"+{f}" in used),
        "NumPy's vectors": ", ".join(np.show_config("dicts")["SIMD Extensions"].get("found", [])),
        "Versions": ", ".join(f"{p} {installed[p]}" for p in PACKAGES if p in installed),
        "Operon's build": ", ".join(operon),
    }
    return {"The machine": [{"Of": name, "Is": fact} for name, fact in facts.items()]}
