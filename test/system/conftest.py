import pytest

from support import Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def repository(project):
    project.run("git", "init", "-q", status=0)
    return project
