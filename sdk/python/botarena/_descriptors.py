"""Turns the descriptors in a generated module into its classes and constants."""

import binascii
from typing import Any

from google.protobuf import descriptor_pool
from google.protobuf.internal import builder


def load(module: dict[str, Any], encoded: str) -> None:
    """Makes the calls that protoc's own output makes, which Protobuf therefore keeps stable."""
    pool: Any = descriptor_pool.Default()
    file = pool.AddSerializedFile(binascii.a2b_base64(encoded))
    builder.BuildTopDescriptorsAndMessages(file, module["__name__"], module)
