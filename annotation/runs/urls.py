from django.urls import path

from annotation.runs import evaluation_views, learned_views, views

app_name = "runs"
urlpatterns = [
    path("runs/", views.runs, name="list"),
    path("runs/new/", views.new, name="new"),
    path("runs/upload/", views.upload, name="upload"),
    path("runs/strikes/", learned_views.strikes, name="strikes"),
    path("runs/strikes/<int:sentence_id>/", learned_views.strike, name="strike"),
    path("runs/<int:run_id>/", views.run, name="run"),
    path("runs/<int:run_id>/model/", views.download, name="download"),
    path("runs/<int:run_id>/use/", views.use, name="use"),
    path("runs/<int:run_id>/repeat/", views.repeat, name="repeat"),
    path("runs/<int:run_id>/delete/", views.delete, name="delete"),
    path("runs/<int:run_id>/cues/", learned_views.cues, name="cues"),
    path("runs/<int:run_id>/additions/", learned_views.additions, name="additions"),
    path("runs/<int:run_id>/figure-1/", learned_views.figure_1, name="figure_1"),
    path("runs/<int:run_id>/features/", learned_views.features, name="features"),
    path("evaluation/", evaluation_views.evaluation, name="evaluation"),
    path("evaluation/<int:comparison_id>/", evaluation_views.comparison, name="comparison"),
    path("evaluation/<int:comparison_id>/errors/", evaluation_views.errors, name="errors"),
    path(
        "evaluation/<int:comparison_id>/errors/<int:sentence_id>/",
        evaluation_views.send_back,
        name="send_back",
    ),
]
