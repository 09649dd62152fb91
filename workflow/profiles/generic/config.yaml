# PBS, SGE or LSF. Give your scheduler's submit command; docs/clusters.md has one for each:
#
# snakemake --profile workflow/profiles/generic \
#     --cluster-generic-submit-cmd "bsub -M {resources.mem_mb} -W {resources.runtime}"
executor: cluster-generic
jobs: 50
local-cores: 2
latency-wait: 60
retries: 2 # each attempt asks for more memory and time
keep-going: true
rerun-incomplete: true

# Ten runs share a job, one after another.
cores: 1
groups: [spatial_run=runs, schema_run=schema_runs]
group-components: [runs=10, schema_runs=4]
