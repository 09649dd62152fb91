# PBS, SGE, LSF or SLURM. Give your scheduler's submit command; docs/clusters.md has one for each:
#
# snakemake --profile workflow/profiles/generic \
#     --cluster-generic-submit-cmd "sbatch --mem {resources.mem_mb} --time {resources.runtime}"
executor: cluster-generic
# Without a status command, Snakemake would wait for ever on a job that the scheduler killed.
cluster-generic-status-cmd: '"$COEVO_PYTHON" "$COEVO_PROFILES/generic/cluster.py" status'
cluster-generic-cancel-cmd: cancel.sh
jobscript: jobscript.sh
jobs: 50
local-cores: 2
latency-wait: 60
retries: 2 # each attempt asks for more memory and time
keep-going: true
rerun-incomplete: true

# Ten runs share a job, one after another.
cores: 1
group-components: [runs=10, schema_runs=4]
