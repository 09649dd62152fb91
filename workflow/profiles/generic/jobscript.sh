#!/bin/sh
# properties = {properties}

# Some schedulers forget a job once it ends, so it leaves a receipt for the status command.
leave_receipt() {{
    job=${{SLURM_JOB_ID:-${{PBS_JOBID:-${{LSB_JOBID:-$JOB_ID}}}}}}
    mkdir -p .snakemake/coevo/receipts && touch ".snakemake/coevo/receipts/$job.done"
}}
trap '[ $? = 0 ] && leave_receipt' EXIT
trap 'exit 1' HUP INT TERM
{exec_job}
