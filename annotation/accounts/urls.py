from django.urls import path

from annotation.accounts import views

app_name = "accounts"
urlpatterns = [
    path("login/", views.log_in, name="login"),
    path("logout/", views.log_out, name="logout"),
    path("first-account/<str:token>/", views.first_account, name="first"),
    path("join/<str:token>/", views.invitation, name="invitation"),
    path("reset/<str:uidb64>/<str:token>/", views.reset_password, name="reset"),
    path("account/", views.account, name="account"),
    path("accounts/", views.administration, name="administration"),
]
