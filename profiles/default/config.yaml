# Snakemake's options when it runs this Snakefile. No result depends on them.

# Every job takes one core, so there is nothing for the default integer program to optimise.
scheduler: greedy
scheduler-subsample: 500
quiet: [host]
