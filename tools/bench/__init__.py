"""`python3 run.py bench`: each figure beside its baseline from the same run."""
