"""A password reset, through a real mail server on loopback that insists on TLS and a password."""

import email
import re
import ssl
import subprocess

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.hosting.machines.cluster import free_ports
from tests.visitors import Visitor

pytestmark = pytest.mark.slow


class Inbox(list):
    async def handle_DATA(self, _server, session, envelope):
        self.append((session.authenticated, email.message_from_bytes(envelope.content)))
        return "250 OK"


@pytest.fixture
def inbox(own_site, tmp_path):
    making = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=mail"
    making += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *making.split()], cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")

    def check(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=tuple(given) == (b"cards@example.org", b"stamp"), handled=False)

    rules = {"require_starttls": True, "auth_required": True, "authenticator": check}
    server = Controller(Inbox(), "127.0.0.1", port := free_ports(1)[0], tls_context=tls, **rules)
    given = {
        "HOST": "127.0.0.1",
        "PORT": str(port),
        "USER": "cards@example.org",
        "PASSWORD": "stamp",
    }
    own_site.env |= {f"CARDBASE_MAIL_{name}": value for name, value in given.items()}
    own_site.env["DJANGO_SUPERUSER_PASSWORD"] = "forgotten-long-ago"
    own_site.succeed(
        "createsuperuser", "--noinput", "--username", "ada", "--email", "a@example.org"
    )
    server.start()
    yield server.handler
    server.stop()


def test_a_reset_arrives_and_its_link_works(own_site, inbox, tmp_path):
    own_site.env["SSL_CERT_FILE"] = str(tmp_path / "cert.pem")
    with own_site.serving():
        ada = Visitor(own_site.url)
        ada.post("/accounts/reset/", data={"email": "a@example.org"})
        ((authenticated, mail),) = inbox
        assert (authenticated, mail["From"], mail["To"]) == (
            True,
            "cards@example.org",
            "a@example.org",
        )
        page = ada.get(re.search(r"http://\S+", mail.get_payload(decode=True).decode())[0])
        ada.post(page.url, data=dict.fromkeys(("new_password1", "new_password2"), "plum-anchor-7"))
        form = {"username": "ada", "password": "plum-anchor-7"}
        assert Visitor(own_site.url).post("/accounts/sign-in/", data=form).history


def test_nothing_goes_to_a_server_whose_certificate_is_unknown(own_site, inbox):
    with own_site.serving():
        Visitor(own_site.url).post("/accounts/reset/", data={"email": "a@example.org"})
    assert inbox == []
    assert "CERTIFICATE_VERIFY_FAILED" in own_site.log.read_text()
