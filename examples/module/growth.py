# ruff: noqa: F821 (Snakemake provides `snakemake`)
import pandas as pd

import coevo

sizes = pd.concat(coevo.open_history(path)["mean_size"].to_dataframe() for path in snakemake.input)
table = sizes.pivot_table("mean_size", index="generation", columns="method")
table.to_csv(snakemake.output[0])
