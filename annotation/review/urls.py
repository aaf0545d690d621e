from django.urls import path

from annotation.review import model_views, views

app_name = "review"
urlpatterns = [
    path("review/", views.next_sentence, name="next"),
    path("review/save/", views.save, name="save"),
    path("review/list/", views.ranked_list, name="list"),
    path("review/export/", views.export, name="export"),
    path("review/bulk/", views.bulk, name="bulk"),
    path("review/cues/", model_views.cues, name="cues"),
    path("review/model/", model_views.choose_model, name="model"),
    path("review/model/download/", model_views.download_model, name="download"),
]
