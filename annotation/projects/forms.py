from django import forms

from annotation.models import Project, Role


class ProjectForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name"]
        labels = {"name": "Project name"}
        error_messages = {"name": {"unique": "That name is taken. Choose another."}}


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role, coerce=lambda value: Role(int(value)))


class InvitationForm(forms.Form):
    role = forms.TypedChoiceField(
        choices=Role.choices[1:], coerce=lambda value: Role(int(value)), label="Invite someone as"
    )
