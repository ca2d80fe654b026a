from django.urls import URLPattern, URLResolver, include, path

from cardbase.workshop.banlists import views as banlists
from cardbase.workshop.deletion import views as deletion
from cardbase.workshop.folders import load_views
from cardbase.workshop.folders import views as folders
from cardbase.workshop.people import invitations
from cardbase.workshop.people import views as people
from cardbase.workshop.report import views as report
from cardbase.workshop.upgrades import views as upgrades

app_name = "workshop"

# Each of these views is behind `guard.editors_only`.
_manage_patterns: list[URLPattern | URLResolver] = [
    path("", include("cardbase.workshop.imports.urls")),
    path("report/", report.report_page, name="report"),
    path("report/text/", report.text_batch, name="report_text"),
    path("export/", folders.export_page, name="export"),
    path("export/cards.<slug:form>", folders.export_cards, name="export_cards"),
    path("export/game.zip", folders.export_game, name="export_game"),
    path("", include("cardbase.workshop.overview.urls")),
    path("", include("cardbase.workshop.definition.urls")),
    path("", include("cardbase.workshop.queries.urls")),
    path("", include("cardbase.workshop.layouts.urls")),
    path("", include("cardbase.workshop.versions.urls")),
    path("ban-lists/", banlists.banlists_page, name="banlists"),
    path("ban-lists/new/<str:format_id>/", banlists.new_banlist, name="new_banlist"),
    path("ban-lists/<int:banlist_id>/", banlists.edit_banlist, name="edit_banlist"),
    path("ban-lists/<int:banlist_id>/delete/", banlists.delete_banlist, name="delete_banlist"),
    path("", include("cardbase.workshop.cards.urls")),
    path("update/", upgrades.update_page, name="update"),
    path("delete/", deletion.delete_page, name="delete_game"),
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
    path("", include("cardbase.workshop.new_game.urls")),
    path("load-game/", load_views.upload_page, name="load_game"),
    path("load-game/<slug:upload_key>/", load_views.choices_page, name="load_game_choices"),
    path("games/<slug:slug>/manage/", include(_manage_patterns)),
    path(
        "invitations/<slug:invitation_key>/",
        invitations.AcceptInvitation.as_view(),
        name="invitation",
    ),
]
