from django.urls import path

from annotation.corpus import views

app_name = "corpus"
urlpatterns = [
    path("papers/", views.papers, name="papers"),
    path("papers/<int:paper_id>/delete/", views.delete_paper, name="delete_paper"),
    path("import/", views.start, name="import"),
    path("import/upload/", views.upload, name="upload"),
    path("import/<int:import_id>/", views.report, name="report"),
    path("import/<int:import_id>/question/", views.question, name="question"),
    path("import/<int:import_id>/dismiss/", views.dismiss, name="dismiss"),
    path("delete/", views.delete_project, name="delete_project"),
]
