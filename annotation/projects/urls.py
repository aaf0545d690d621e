from django.urls import include, path

from annotation.projects import views

in_a_project = [
    path("", views.home, name="home"),
    path("people/", views.people, name="people"),
    path("people/<int:member_id>/role/", views.set_role, name="role"),
    path("invitations/<int:invitation_id>/withdraw/", views.withdraw_invitation, name="withdraw"),
]

app_name = "projects"
urlpatterns = [
    path("", views.projects, name="list"),
    path("sample/", views.sample, name="sample"),
    path("projects/<int:project_id>/", include(in_a_project)),
]
