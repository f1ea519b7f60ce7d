import pytest

from support import FOR_RELEASE, Project


def pytest_configure(config):
    config.addinivalue_line("markers", "release: needs what only `tools/dev test --all` builds")


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if FOR_RELEASE or not item.get_closest_marker("release")]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def repository(project):
    project.run("git", "init", "-q", status=0)
    return project
