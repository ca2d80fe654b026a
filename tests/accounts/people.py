PASSWORD = "plum-anchor-violin"


def new_account(name, **more):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}


def sign_in(client, name, password=PASSWORD, query=""):
    return client.post(f"/accounts/sign-in/{query}", {"username": name, "password": password})


def is_signed_in(client):
    return client.get("/accounts/").status_code == 200
