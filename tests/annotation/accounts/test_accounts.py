import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from annotation.accounts.first import first_account_token, project_named
from annotation.decisions import review_round
from annotation.models import Decision, Invitation, Member, Role
from annotation.projects.people import invite
from tests.builders import PASSWORD, add_member, add_paper, label, url


def sign_up(address, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return Client().post(address, fields)


def log_in(name, password):
    return Client().post(reverse("accounts:login"), {"username": name, "password": password})


def invitation_link(manager, role=Role.ANNOTATOR):
    return reverse("accounts:invitation", args=[invite(manager, role)])


def test_the_first_account_needs_the_printed_link_and_it_works_once(database):
    ingested = project_named("Ingested")
    link = reverse("accounts:first", args=[first_account_token()])
    sign_up(reverse("accounts:first", args=["guess"]), "stranger")
    sign_up(link, "first")
    sign_up(link, "second")
    user = User.objects.get()
    assert (user.username, user.is_superuser) == ("first", True)
    assert ingested.members.get().role == Role.MANAGER


def test_an_invitation_works_once(manager):
    link = invitation_link(manager, Role.CURATOR)
    sign_up(link, "invited")
    assert sign_up(link, "latecomer").status_code == 404
    assert Member.objects.get(name="invited").role == Role.CURATOR
    assert not User.objects.filter(username="latecomer").exists()


def test_an_invitation_expires_and_is_stored_hashed(manager):
    link = invitation_link(manager)
    assert Invitation.objects.get().token_hash not in link
    Invitation.objects.update(expires="2020-01-01T00:00Z")
    assert sign_up(link, "latecomer").status_code == 404


def test_a_removed_managers_invitations_stop_working(manager, client_of):
    other = add_member(manager.project, "other", Role.MANAGER)
    link = invitation_link(other, Role.MANAGER)
    client_of(manager).post(url("projects:role", manager.project, other.id), {"role": 0})
    assert client_of(other).post(link).status_code == 404


def test_a_newcomer_does_not_inherit_a_namesakes_imported_labels(manager):
    imported = manager.project.members.create(name="ana")
    sign_up(invitation_link(manager), "ana")
    assert Member.objects.get(user__username="ana").name == "ana (2)"
    assert Member.objects.get(id=imported.id).user is None


def test_removing_a_person_shuts_them_out_and_keeps_their_labels(manager, curator, client_of):
    project = manager.project
    sentence = add_paper(project, ["It may fold."]).sentences.get()
    label(curator, review_round(project), sentence, "spec")
    client_of(manager).post(url("projects:role", project, curator.id), {"role": 0})
    assert client_of(curator).get(project.get_absolute_url()).status_code == 404
    assert Decision.objects.get().member == curator


def test_the_last_manager_cannot_step_down(manager, client_of):
    answer = client_of(manager).post(url("projects:role", manager.project, manager.id), {"role": 1})
    assert answer.status_code == 400
    assert Member.objects.get().is_manager


def test_log_in_is_throttled(manager):
    for _ in range(10):
        log_in("manager", "wrong")
    assert log_in("manager", PASSWORD).status_code == 429


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_manager_has_no_hold_on_accounts(manager, annotator, client_of, method):
    visit = getattr(client_of(manager), method)
    assert visit(reverse("accounts:administration"), {"username": "annotator"}).status_code == 403


def test_an_administrator_resets_a_password_by_a_link_that_works_once(annotator, client_of):
    administrator = client_of(User.objects.create_superuser("administrator"))
    page = administrator.post(reverse("accounts:administration"), {"username": "annotator"})
    browser = Client()
    form = browser.get(page.context["link"]).url
    browser.post(form, {"new_password1": "leg disc 815", "new_password2": "leg disc 815"})
    assert log_in("annotator", "leg disc 815").status_code == 302
    assert not Client().get(page.context["link"]).context["validlink"]


def test_changing_a_password_ends_other_log_ins(annotator, client_of):
    here, elsewhere = client_of(annotator), client_of(annotator)
    new = {"new_password1": "leg disc 815", "new_password2": "leg disc 815"}
    here.post(reverse("accounts:account"), {"old_password": PASSWORD, **new})
    page = reverse("accounts:account")
    assert (here.get(page).status_code, elsewhere.get(page).status_code) == (200, 302)
