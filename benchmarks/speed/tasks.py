"""What both tools are asked to do, so that their figures share rows."""

START = "Start to first page"
IMPORT = "Upload and import rows"
EXPORT = "Export and download"
KEY = "Key to next sentence"
SCRIPTS = "JavaScript on the labelling page"
SAVE = "Save and next"
SORTED = "Sorted page, {}"
SEARCH = "Search as JSON"

REPEATS = 100
POLL = 0.1
DEPTHS = {"first": 0, "halfway": 0.5}
GENES = ["dpp", "wg", "p53", "Notch", "actin", "Sox2", "kinase", "Drosophila", "GFP", "mRNA"]
HITS = 10
"""On a page of doccano's."""
