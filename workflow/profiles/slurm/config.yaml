# snakemake --profile workflow/profiles/slurm \
#     --default-resources slurm_account=ACCOUNT slurm_partition=PARTITION
executor: slurm
jobs: 50
local-cores: 2
latency-wait: 60
retries: 2 # each attempt asks for more memory and time
keep-going: true
rerun-incomplete: true
slurm-init-seconds-before-status-checks: 10

# A run takes less time than scheduling it does, so ten share a job. With `cores: 1` they run one
# after another; otherwise the job would ask for ten CPUs at once.
cores: 1
group-components: [runs=10, schema_runs=4]
