"""Which codec reads a file: UTF-8, unless a byte-order mark says UTF-16, as PowerShell 5 writes."""

import codecs


def encoding_of(head: bytes) -> str:
    return "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
