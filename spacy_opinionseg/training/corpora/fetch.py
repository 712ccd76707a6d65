"""Download the corpora, checking every file against its checksum."""

import csv
from pathlib import Path
from urllib.parse import quote

from ...errors import InputError, require


def fetch(manifest: Path, downloads: Path, base_url: str) -> None:
    """Download the files that MANIFEST lists, unless they are there already."""
    pooch = require("pooch", extra="train")
    pooch.get_logger().setLevel("WARNING")
    with manifest.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        url = f"{base_url.rstrip('/')}/{quote(row['address'])}"
        target = downloads / row["path"]
        try:
            pooch.retrieve(url, f"md5:{row['md5']}", fname=target.name, path=target.parent)
        except OSError as error:
            raise InputError(f"Could not download {url}: {error}") from error
        except ValueError as error:
            raise InputError(f"{url} does not match its checksum in {manifest}.") from error
