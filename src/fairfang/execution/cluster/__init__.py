"""Playing jobs on the workers of a Dask cluster. Dask is imported only once one is asked for."""
