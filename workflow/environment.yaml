# For `--software-deployment-method conda`. Jobs always run in the Python that runs Snakemake,
# so that they share its locked packages; this only has to satisfy that option.
channels:
  - conda-forge
dependencies:
  - python>=3.11,<3.14
