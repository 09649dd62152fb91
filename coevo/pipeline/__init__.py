"""What the Snakemake rules do: which files exist, what each is made from, and the job runner."""
