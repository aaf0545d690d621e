from django.urls import path

from annotation.review.views import model, sentences

app_name = "review"
urlpatterns = [
    path("review/", sentences.next_sentence, name="next"),
    path("review/save/", sentences.save, name="save"),
    path("review/list/", sentences.ranked_list, name="list"),
    path("review/export/", sentences.export, name="export"),
    path("review/bulk/", sentences.bulk, name="bulk"),
    path("review/cues/", model.cues, name="cues"),
    path("review/model/", model.choose_model, name="model"),
    path("review/model/download/", model.download_model, name="download"),
]
