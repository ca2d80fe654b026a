"""The deployment in docs/hosts/hosting.md, with its paths and ports moved to loopback."""

import re
import shlex
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
import requests

from tests.accounts.people import new_account
from tests.browsers import need
from tests.hosting.machines.cluster import free_ports
from tests.sites import ROOT, Site
from tests.visitors import Visitor

pytestmark = pytest.mark.slow

NAME = "cards.example.org"
MANUAL = (ROOT / "docs/hosts/hosting.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL))
SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def deployed(new_postgres, tmp_path):
    given = dict(line.split("=", 1) for line in BLOCKS["ini"].splitlines())
    given |= {"CARDBASE_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": new_postgres()}
    return Site(tmp_path / "data", **given)


@contextmanager
def nginx(folder, site):
    """Gives the HTTPS address."""
    program = need(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx is missing")
    making = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=t"
    making += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *making.split()], cwd=folder, check=True, capture_output=True)
    (plain, port), config = (
        free_ports(2),
        BLOCKS["nginx"].replace(f"/etc/letsencrypt/live/{NAME}", "."),
    )
    config = re.sub(r"127.0.0.1:800\d", site.url.removeprefix("http://"), config)
    config = config.replace("listen 80", f"listen 127.0.0.1:{plain}")
    config = config.replace("listen 443", f"listen 127.0.0.1:{port}")
    config += "".join(f"{each}_temp_path {each};" for each in SCRATCH) + "access_log off;"
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {config} }}"
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            for _ in range(200):
                if (folder / "pid").exists() or process.poll() is not None:
                    break
                time.sleep(0.05)
            yield f"https://127.0.0.1:{port}"
        finally:
            process.terminate()


def visitor_from(source, url, folder):
    visitor, adapter = Visitor(url), requests.adapters.HTTPAdapter()
    adapter.init_poolmanager(1, 1, source_address=(source, 0))
    visitor.mount("https://", adapter)
    visitor.verify, visitor.headers["Origin"] = str(folder / "fullchain.pem"), url
    return visitor


def test_the_documented_deployment_works(deployed, tmp_path):
    deployed.succeed("check", "--deploy", "--fail-level", "WARNING")
    deployed.env["CARDBASE_MAX_COSTLY_REQUESTS_PER_MINUTE"] = "3"
    start = re.search("ExecStart=(.*)", BLOCKS["systemd"])[1].replace("%i", "0")
    _, command, *options = shlex.split(start)
    assert command == "serve"
    with deployed.serving(*options), nginx(tmp_path, deployed) as url:
        printed = [deployed.process.stdout.readline() for _ in range(2)]
        link = printed[1].strip()
        assert link.startswith(f"https://{NAME}/accounts/owner/")
        owner = visitor_from("127.0.0.2", url, tmp_path)
        made = owner.post(link.removeprefix(f"https://{NAME}"), data=new_account("ada"))
        assert "You own this site" in made.text
        assert [cookie.secure for cookie in owner.cookies if cookie.name == "sessionid"] == [True]
        assert "max-age=31536000" in made.headers["Strict-Transport-Security"]
        deck, (card, *_) = owner.start_deck(), owner.card_ids()
        assert owner.add(deck, card).ok

        large = {"files": ("large", bytes(31_900_000))}
        assert owner.post("/decks/import/nameless/", files=large).status_code == 413
        assert owner.post("/games/nameless/manage/art/", files=large).status_code != 413

        forged = {"X-Forwarded-For": "127.0.0.9", "Host": NAME}
        statuses = [owner.get("/decks/organise/", headers=forged).status_code for _ in range(2)]
        assert statuses == [200, 429]
        assert visitor_from("127.0.0.3", url, tmp_path).get("/decks/organise/").ok

        plain = Visitor(deployed.url)
        assert plain.get("/", allow_redirects=False).headers["Location"].startswith("https://")
        assert plain.get("/healthz").text == "ok\n"
