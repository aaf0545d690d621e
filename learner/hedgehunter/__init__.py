"""HedgeHunter (Clausen 2010): find the cue words, then judge the sentence from them."""
