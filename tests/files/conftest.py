import pytest
from hypothesis import HealthCheck, settings

from spacy_opinionseg.files.reading import find_files, read_records
from spacy_opinionseg.files.records import ReadOptions

settings.register_profile(
    "files",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


@pytest.fixture
def read(tmp_path):
    """The records of a file, which is first written if there is content for it."""

    def read(name, content=None, **options):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_records(find_files([path]), ReadOptions(**options)))

    return read
