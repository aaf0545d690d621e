from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User


class SignUpForm(UserCreationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "It stands beside your labels. No spaces."
        word_plainly(self.fields["password1"], self.fields["password2"])


class NewPasswordForm(SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        word_plainly(self.fields["new_password1"], self.fields["new_password2"])


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    pass


def word_plainly(password: forms.Field, again: forms.Field) -> None:
    password.help_text = "At least 8 characters, and not a common password."
    again.label = f"{password.label} again"
    again.help_text = ""


class AccountForm(forms.Form):
    username = forms.ModelChoiceField(User.objects.all(), to_field_name="username")
