"""The outside of a `.mines` file: columns of integers, compressed and checksummed.

docs/files.md is the specification.
"""

import struct
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import FormatError, TooLargeError

MAGIC = b"\x89MINES\r\n"  # how a saved game starts
VERSION = 3
COLUMNS = {1: 11, 2: 13, 3: 13}  # how many each version has
MAX_WORDS = 2**29  # 4 GB once unpacked

_FIELDS = struct.Struct("<8sIQQI")  # magic, version, words, payload bytes, payload checksum
HEADER_SIZE = _FIELDS.size + 4
_BEST_DEFLATE_RATIO = 1032
_BATCH = 2**15  # numbers are encoded this many at a time, so that the work stays in the cache


def damaged(cause: str) -> FormatError:
    return FormatError(f"the saved game is damaged: {cause}")


def pack(columns: Sequence[Sequence[NDArray[np.int64]]], version: int) -> bytes:
    """Each column is the numbers of its parts, one after another."""
    lengths = np.array([sum(map(len, parts)) for parts in columns], np.int64)
    size = len(columns) + int(lengths.sum())
    if size > MAX_WORDS:
        raise TooLargeError(f"the game needs {size:,} numbers; a file holds {MAX_WORDS:,}")
    # Small differences of either sign, byte plane by byte plane, are mostly runs of zeros. We keep
    # only the planes of each batch that are not all zeros, which are usually one or two of eight.
    batches = []
    for words in chain([lengths], *map(_differences, columns)):
        zigzag = ((words << 1) ^ (words >> 63)).astype("<i8", copy=False)
        used = (int(zigzag.view("<u8").max()).bit_length() + 7) // 8
        batches.append(zigzag.view(np.uint8).reshape(-1, 8).T[:used].copy())
    deflater, deflated = zlib.compressobj(1, strategy=zlib.Z_RLE), []
    for plane in range(8):
        for planes in batches:
            data = planes[plane].data if plane < len(planes) else bytes(planes.shape[1])
            deflated.append(deflater.compress(data))
    payload = b"".join([*deflated, deflater.flush()])
    fields = _FIELDS.pack(MAGIC, version, size, len(payload), zlib.crc32(payload))
    return fields + zlib.crc32(fields).to_bytes(4, "little") + payload


def _differences(parts: Sequence[NDArray[np.int64]]) -> Iterator[NDArray[np.int64]]:
    """Each number of a column less the one before it, in batches."""
    previous = np.zeros(1, np.int64)
    for part in parts:
        for start in range(0, len(part), _BATCH):
            numbers = np.concatenate([previous, part[start : start + _BATCH]])
            yield numbers[1:] - numbers[:-1]
            previous = numbers[-1:]


def is_header_but_for_magic(start: bytes) -> bool:
    """Whether it would pass the header's checksum if it began with the right bytes."""
    checksum = zlib.crc32(MAGIC + start[len(MAGIC) : _FIELDS.size])
    return checksum.to_bytes(4, "little") == start[_FIELDS.size : HEADER_SIZE]


def words_in(data: bytes) -> int:
    """How many numbers a saved game holds, by its header."""
    words: int = _FIELDS.unpack_from(data)[2]
    return words


def unpack(data: bytes) -> list[NDArray[np.int64]]:
    count, size, payload = _open(data)
    inflater = zlib.decompressobj()
    try:
        planes = inflater.decompress(payload, 8 * size + 1)
    except zlib.error as error:
        raise damaged(f"its contents do not decompress ({error})") from None
    if len(planes) != 8 * size or not inflater.eof or inflater.unused_data or size < count:
        raise damaged(f"its contents are not the {size:,} numbers that its header claims")
    zigzag = np.frombuffer(planes, np.uint8).reshape(8, -1).T.copy().view("<u8").reshape(-1)
    words = (zigzag >> np.uint64(1)).view(np.int64) ^ -(zigzag & np.uint64(1)).view(np.int64)
    lengths = words[:count].tolist()
    if min(lengths) < 0 or sum(lengths) != size - count:
        raise damaged("the lengths of its columns do not add up")
    return [np.cumsum(column) for column in np.split(words[count:], np.cumsum(lengths[:-1]))]


def _open(data: bytes) -> tuple[int, int, bytes]:
    """Check the header. Returns the numbers of columns and words, and the compressed payload."""
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise damaged("it does not start as a saved game does")
    if len(data) < HEADER_SIZE:
        raise FormatError(f"the saved game is cut off after {len(data)} bytes, inside its header")
    _, version, words, length, checksum = _FIELDS.unpack_from(data)
    if zlib.crc32(data[: _FIELDS.size]).to_bytes(4, "little") != data[_FIELDS.size : HEADER_SIZE]:
        raise damaged("its header fails its checksum")
    if version > VERSION:
        raise FormatError(
            f"the saved game has format version {version}, newer than the {VERSION} that this "
            "release reads; upgrade sparse-mines"
        )
    if words > MAX_WORDS:
        raise TooLargeError(f"the saved game claims {words:,} numbers; the limit is {MAX_WORDS:,}")
    payload = data[HEADER_SIZE:]
    if len(payload) < length:
        raise FormatError(
            f"the saved game is cut off after {len(data):,} of {HEADER_SIZE + length:,} bytes"
        )
    if len(payload) > length:
        raise damaged(f"{len(payload) - length:,} stray bytes follow its end")
    if version < 1 or 8 * words > _BEST_DEFLATE_RATIO * length:
        raise damaged(f"version {version} cannot hold {words:,} numbers in {length:,} bytes")
    if zlib.crc32(payload) != checksum:
        raise damaged("its contents fail their checksum")
    return COLUMNS[version], words, payload
