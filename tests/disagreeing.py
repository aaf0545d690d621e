"""A test round in which people have disagreed."""

from uuid import uuid4

from annotation.agreement import reconciling
from annotation.agreement.gold import rulings
from annotation.decisions import Choice, Save
from annotation.labelling.rounds import create_round, submit
from annotation.models import Gold, Sentence
from learner.hedges import Hedge
from tests.builders import add_member, add_paper, label

TEXTS = [
    "Abx may well bind the wing enhancer.",
    "Brl may repress its target in the eye.",
    "We stained the discs for two hours.",
    "Cor may act alone in the gut.",
    "Dax is needed in the leg.",
    "Elm lies next to Fen on the chromosome.",
]
MAY = (Hedge(((4, 7),)),)
MAY_WELL = (Hedge(((4, 12),)),)
LABELS = {"h": "spec", "n": "nspec", "x": "not_a_sentence"}


class Disagreeing:
    """`Disagreeing(project, ana="hhn", ben="hnn")`: a letter a sentence, hedged or not."""

    def __init__(self, project, submitted=True, **letters):
        self.project = project
        self.people = {name: add_member(project, name) for name in letters}
        size = len(next(iter(letters.values())))
        self.paper = add_paper(project, TEXTS[:size], title="Enhancers of the wing")
        self.sentences = list(Sentence.objects.filter(paper=self.paper).order_by("id"))
        self.round = create_round(project, "Pilot", [self.paper], list(self.people.values()))
        for name, given in letters.items():
            for position, letter in enumerate(given):
                self.label(name, position, letter)
        if submitted:
            self.submit(*letters)

    def label(self, name, position, letter, **choice):
        sentence = self.sentences[position]
        return label(self.people[name], self.round, sentence, LABELS[letter], **choice)

    def submit(self, *names):
        for name in names:
            submit(self.round.shares.get(member=self.people[name]))

    def correct(self, name, position, letter, **choice):
        member, sentence = self.people[name], self.sentences[position]
        own = self.round.decisions.get(member=member, sentence=sentence, current=True)
        save = Save(sentence, Choice(LABELS[letter], **choice), uuid4(), own.id)
        return reconciling.correct(member, self.round, save)

    def rule(self, curator, position, letter, **choice):
        sentence = self.sentences[position]
        standing = rulings(self.round).filter(sentence=sentence).last()
        said = Choice(LABELS.get(letter, letter), **choice)
        save = Save(sentence, said, uuid4(), standing and standing.id)
        return reconciling.adjudicate(curator, self.round, save)

    @property
    def gold(self):
        return Gold.objects.get(round=self.round)

    def gold_letters(self):
        """A dash is a sentence without gold."""
        letters = {label: letter for letter, label in LABELS.items()}
        labels = dict(self.gold.labels.values_list("sentence", "label"))
        return "".join(letters.get(labels.get(each.id), "-") for each in self.sentences)

    def states(self):
        return dict(self.round.disagreements.values_list("sentence__position", "state"))
