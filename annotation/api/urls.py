from django.urls import path

from annotation.api import views
from annotation.api.root import api

# The last of django-ninja's routes is a root that only answers 404.
*operations, _ = api.urls[0]

app_name = "api"
urlpatterns = [
    path("", views.root, name="api-root"),
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", views.revoke, name="revoke"),
    *operations,
]
