from django.urls import path

from annotation.runs.views import evaluation, learned, runs

app_name = "runs"
urlpatterns = [
    path("runs/", runs.runs, name="list"),
    path("runs/new/", runs.new, name="new"),
    path("runs/upload/", runs.upload, name="upload"),
    path("runs/strikes/", learned.strikes, name="strikes"),
    path("runs/strikes/<int:sentence_id>/", learned.strike, name="strike"),
    path("runs/<int:run_id>/", runs.run, name="run"),
    path("runs/<int:run_id>/model/", runs.download, name="download"),
    path("runs/<int:run_id>/use/", runs.use, name="use"),
    path("runs/<int:run_id>/repeat/", runs.repeat, name="repeat"),
    path("runs/<int:run_id>/delete/", runs.delete, name="delete"),
    path("runs/<int:run_id>/cues/", learned.cues, name="cues"),
    path("runs/<int:run_id>/additions/", learned.additions, name="additions"),
    path("runs/<int:run_id>/figure-1/", learned.figure_1, name="figure_1"),
    path("runs/<int:run_id>/features/", learned.features, name="features"),
    path("evaluation/", evaluation.evaluation, name="evaluation"),
    path("evaluation/<int:comparison_id>/", evaluation.comparison, name="comparison"),
    path("evaluation/<int:comparison_id>/errors/", evaluation.errors, name="errors"),
    path(
        "evaluation/<int:comparison_id>/errors/<int:sentence_id>/",
        evaluation.send_back,
        name="send_back",
    ),
]
