# Snakemake's options when it runs this Snakefile. No result depends on them.

# Jobs are alike, so there is nothing for the default integer program to optimise. The scheduler
# also wakes once a timespan for every job that has ended, so each waking must be short and rare.
scheduler: greedy
scheduler-subsample: 8
max-jobs-per-timespan: 500/5s
quiet: [host, reason]
