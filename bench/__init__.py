"""The benchmark: Tripsheet beside its peers, on the same content, in one run."""
