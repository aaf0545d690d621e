"""Timings and experiments on real data. Run each as `python -m benchmarks.NAME`."""
