from django.contrib.auth import views as auth
from django.urls import path
from django.views.i18n import set_language

from cardbase.accounts.views import joining, passwords, preferences, tokens

app_name = "accounts"
urlpatterns = [
    path("", preferences.account_page, name="account"),
    path("language/", set_language, name="language"),
    path("sign-up/", joining.SignUp.as_view(), name="sign_up"),
    path("sign-in/", joining.SignIn.as_view(), name="sign_in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign_out"),
    path("owner/<slug:owner_key>/", joining.CreateOwner.as_view(), name="owner"),
    path("password/", passwords.ChangePassword.as_view(), name="password"),
    path("reset/", passwords.AskForReset.as_view(), name="reset"),
    path("reset/<uidb64>/<token>/", passwords.ResetPassword.as_view(), name="reset_confirm"),
    path("tokens/", tokens.token_page, name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("site/", preferences.site_page, name="site"),
]
