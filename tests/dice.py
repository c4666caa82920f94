"""The dice, written from docs/rules.md alone, to check the program's test vectors against.

usage: python3 tests/dice.py COUNT SIDES PURPOSE SEED MONTH REALM ROLL SUBJECT EARLIER
"""

import hashlib
import struct
import sys
from collections.abc import Iterator

QUARTERS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
QUARTERS += [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]
MASK = 2**32 - 1


def chacha8(key: bytes) -> Iterator[int]:
    """The keystream for a nonce of 0, as little-endian 64-bit numbers."""
    for counter in range(2**32):
        start = [*struct.unpack("<12I", b"expand 32-byte k" + key), counter, 0, 0, 0]
        x = list(start)
        for a, b, c, d in QUARTERS * 4:
            for p, q, r, turn in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)]:
                x[p] = (x[p] + x[q]) & MASK
                x[r] ^= x[p]
                x[r] = (x[r] << turn | x[r] >> (32 - turn)) & MASK
        block = struct.pack("<16I", *((word + first) & MASK for word, first in zip(x, start)))
        yield from struct.unpack("<8Q", block)


def roll(count: int, sides: int, parts: list[str]) -> int:
    encoded = [" ".join(part.lower().split()).encode() for part in parts]
    key = hashlib.sha256(b"".join(struct.pack("<Q", len(part)) + part for part in encoded)).digest()
    fair = (draw for draw in chacha8(key) if draw < (2**64 - 1) // sides * sides)
    return sum(next(fair) % sides + 1 for _ in range(count))


if __name__ == "__main__":
    print(roll(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]))
