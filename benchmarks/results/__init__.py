"""The sections of docs/results.md. Every figure of ours in them comes from the run at hand."""
