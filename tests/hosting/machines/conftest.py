import pytest

from tests.hosting.machines.cluster import BucketServer, running_cluster


@pytest.fixture(scope="session")
def buckets(tmp_path_factory):
    server = BucketServer(tmp_path_factory.mktemp("buckets"))
    try:
        server.start()
        yield server
    finally:
        server.stop()


@pytest.fixture
def cluster(new_postgres, buckets, tmp_path):
    """Two web processes and a worker, which all start at once on an empty database."""
    with running_cluster(tmp_path, new_postgres(), **buckets.new_bucket()) as running:
        yield running
        assert "Traceback" not in running.logs()
