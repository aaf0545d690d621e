from django.urls import include, path

from annotation.agreement.views import dashboard, gold, reconciliation, sentences

of_a_round = [
    path("", dashboard.dashboard, name="dashboard"),
    path("report.csv", dashboard.report_csv, name="csv"),
    path("report.html", dashboard.report_page, name="report"),
    path("cell/", sentences.cell, name="cell"),
    path("disputed/", sentences.disputed, name="disputed"),
    path("reconcile/", reconciliation.reconcile, name="reconcile"),
    path("corrections/", reconciliation.corrections, name="corrections"),
    path("gold/", gold.gold, name="gold"),
    path("gold/method/", gold.method, name="method"),
    path("gold/papers/", gold.papers, name="papers"),
]

app_name = "agreement"
urlpatterns = [
    path("agreement/", dashboard.rounds, name="rounds"),
    path("agreement/<int:round_id>/", include(of_a_round)),
]
