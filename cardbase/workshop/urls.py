from django.urls import include, path

from cardbase.workshop.views import exports, invitations, people

app_name = "workshop"

# Each of these views is behind `guard.editors_only`.
_manage_patterns = [
    path("export/", exports.export_page, name="export"),
    path("export/cards.<slug:form>", exports.export_cards, name="export_cards"),
    path("export/game.zip", exports.export_game, name="export_game"),
    path("people/", people.people_page, name="people"),
    path("people/visibility/", people.set_visibility, name="visibility"),
    path("people/editors/", people.add_editor, name="add_editor"),
    path("people/editors/<int:user_id>/remove/", people.remove_editor, name="remove_editor"),
    path("people/playtesters/", people.add_playtester, name="add_playtester"),
    path(
        "people/playtesters/<int:user_id>/remove/",
        people.remove_playtester,
        name="remove_playtester",
    ),
    path("people/invitations/", people.add_invitation, name="add_invitation"),
    path(
        "people/invitations/<int:invitation_id>/revoke/",
        people.revoke_invitation,
        name="revoke_invitation",
    ),
]

urlpatterns = [
    path("games/<slug:slug>/manage/", include(_manage_patterns)),
    path(
        "invitations/<slug:invitation_key>/",
        invitations.AcceptInvitation.as_view(),
        name="invitation",
    ),
]
