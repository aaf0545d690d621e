"""The cue detector: a list of cues, and a linear model that tells their hedging uses."""
