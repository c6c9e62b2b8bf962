"""Indexes JSON Lines with tantivy, the fastest embedded engine: stems, positions and stored texts; no clusters.

usage: python benchmarks/tantivy_index.py FOLDER FILE...

This module imports nothing of Onefold's, so that the peer's time is its own.
"""

import json
import sys
from pathlib import Path

from tantivy import Document, Index, SchemaBuilder

HEAP_BYTES = 256_000_000  # shared by its threads, of which it starts one for each core


def main(folder: Path, files: list[Path]) -> None:
    schema = SchemaBuilder()
    for field, tokenizer in {"id": "raw", "text": "en_stem"}.items():
        schema.add_text_field(field, stored=True, tokenizer_name=tokenizer)
    folder.mkdir()
    writer = Index(schema.build(), str(folder)).writer(HEAP_BYTES)
    for file in files:
        with file.open("rb") as lines:
            for line in lines:
                row = json.loads(line)
                writer.add_document(Document(id=row["id"], text=row["text"]))
    writer.commit()
    writer.wait_merging_threads()


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
