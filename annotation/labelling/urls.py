from django.urls import path

from annotation.labelling.views import guidelines, history, rounds, sentences

app_name = "labelling"
urlpatterns = [
    path("rounds/<int:round_id>/save/", sentences.save, name="save"),
    path("rounds/<int:round_id>/move/", sentences.move, name="move"),
    path("rounds/<int:round_id>/pace/", sentences.pace, name="pace"),
    path("rounds/<int:round_id>/label/", sentences.label, name="label"),
    path("rounds/<int:round_id>/papers/<int:paper_id>/", sentences.own_labels, name="paper"),
    path("rounds/", rounds.listing, name="rounds"),
    path("rounds/new/", rounds.new, name="new"),
    path("rounds/new/papers/", rounds.find_papers, name="find_papers"),
    path("rounds/<int:round_id>/", rounds.detail, name="round"),
    path("rounds/<int:round_id>/people/", rounds.add_people, name="add_people"),
    path("rounds/<int:round_id>/submit/", rounds.submit, name="submit"),
    path("rounds/<int:round_id>/delete/", rounds.delete, name="delete"),
    path("shares/<int:share_id>/leave/", rounds.take_out, name="take_out"),
    path("guidelines/", guidelines.read, name="guidelines"),
    path("guidelines/<int:guideline_id>/", guidelines.read, name="guideline"),
    path("guidelines/edit/", guidelines.edit, name="edit_guidelines"),
    path("practice/", guidelines.practise, name="practice"),
    path("history/<int:sentence_id>/", history.history, name="history"),
]
