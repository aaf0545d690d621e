from django.urls import path

from annotation.reading import views

app_name = "reading"
urlpatterns = [
    path("read/<int:paper_id>/", views.paper, name="paper"),
    path("read/sentence/", views.sentence, name="sentence"),
    path("read/correct/", views.correction, name="correct"),
    path("search/", views.find, name="search"),
    path("search/export/", views.export_hits, name="export"),
    path("overview/", views.overview, name="overview"),
    path("overview/sentences/", views.hedged, name="hedged"),
    path("paste/", views.paste, name="paste"),
]
