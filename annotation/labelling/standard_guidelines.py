"""The guidelines that a project starts with. The rules follow Medlock and Briscoe (2007), §3."""

from annotation.models import Rule
from learner.hedges import NSPEC, SPEC

TEXT = (
    "A sentence is **hedged** if any part of it leaves a claim open. "
    "Go by what the author means, not by the words alone."
)

RULES = [
    Rule(
        "1",
        SPEC,
        "Goes beyond the evidence",
        "The authors draw a conclusion that their results point to, but do not prove.",
        "The delay *suggests* that the kinase acts early.",
        "Loss of the outer coat *may* explain why these spores dry out so quickly.\n"
        "The two enzymes *probably* arose from a single ancestral gene.",
    ),
    Rule(
        "2",
        SPEC,
        "Passes on another’s hedge",
        "The sentence reports a claim that earlier authors left open, and leaves it open.",
        "This channel is *thought* to sense cold.",
        "Earlier workers *speculated* that the fungus spreads through irrigation water.",
    ),
    Rule(
        "3",
        SPEC,
        "Says it is not known",
        "The sentence says that knowledge of something is missing or thin.",
        "Why the larvae stop feeding is *unclear*.",
        "*Little is known* about the signals that wake dormant buds in spring.",
    ),
    Rule(
        "4",
        SPEC,
        "Asks an open question",
        "The authors raise a question, directly or not, and have no answer yet.",
        "One wonders *whether* both copies are needed.",
        "*Could* the same circuit control sleep in older animals?",
    ),
    Rule(
        "5",
        SPEC,
        "States a hypothesis",
        "The sentence sets out an idea to be tested, even as the reason for an experiment.",
        "To see *if* light resets the clock, we moved the cages.",
        "We *hypothesised* that salt stress shortens the root, and grew seedlings in brine.",
    ),
    Rule(
        "6",
        SPEC,
        "Points back to a hedge",
        "The sentence refers to a guess made earlier, which is still a guess.",
        "*This idea* fits the timing of the second peak.",
        "*That possibility* gains weight from the pattern of staining in the gut.",
    ),
    Rule(
        "q",
        NSPEC,
        "Seen to happen sometimes",
        "Words such as “can” and “may” report what was observed in some cases. Nobody is in doubt.",
        "Adult worms can survive a week without food.",
        "As our counts show, a single colony may hold between two and nine queens.",
    ),
    Rule(
        "w",
        NSPEC,
        "Firm claim from other work",
        "The sentence cites other work, and treats its finding as settled.",
        "The toxin has been shown to block sodium channels.",
        "Previous studies established that the receptor is made in the liver.",
    ),
    Rule(
        "e",
        NSPEC,
        "Only says proposals exist",
        "It is a plain fact that proposals were made. The sentence puts none of them forward.",
        "Three explanations have been offered for the decline.",
        "Several mechanisms have been suggested for the way these cells find the wound.",
    ),
    Rule(
        "r",
        NSPEC,
        "Confirms an earlier guess",
        "What used to be speculation is now backed by an experiment.",
        "As long suspected, the pore proved to be a dimer.",
        "Our crosses demonstrate that the trait is sex-linked, as had been proposed.",
    ),
    Rule(
        "t",
        NSPEC,
        "Rejects an earlier guess",
        "The sentence mentions a speculation only to say that it is wrong.",
        "Contrary to what was assumed, the gene is not essential.",
        "The knockout rules out the notion that the protein might act as a pump.",
    ),
]
