from django.urls import path

from annotation.seeds import views

app_name = "seeds"
urlpatterns = [
    path("seeds/", views.home, name="home"),
    path("seeds/clean/", views.clean, name="clean"),
    path("seeds/pattern/", views.pattern, name="pattern"),
    path("seeds/history/", views.history, name="history"),
    path("seeds/change/", views.change, name="change"),
]
