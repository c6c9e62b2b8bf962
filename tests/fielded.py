"""Records with fields of their own."""

from msgspec.structs import replace


def with_fields(record, **fields):
    return replace(record, document=replace(record.document, extra=fields))
