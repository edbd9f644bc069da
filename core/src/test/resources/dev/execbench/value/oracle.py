"""Writes seeded pairs of literals with CPython's verdict, then checks how Java wrote them back."""

import random
import sys
import warnings

warnings.simplefilter("ignore")
rng = random.Random(7)

# Each group spells values that are equal, or nearly so.
GROUPS = [
    ["1", "1.0", "True", "0x1", "+1", "1e0", "0b0_1", "1+0j", "(1)", "1.", "10e-1"],
    ["0", "-0.0", "False", "00", "0j", "-0j", "0_0", ".0", "1e-400", "- 0"],
    ["9007199254740993", "9007199254740992", "9007199254740993.0", "0x20000000000001"],
    ["1e23", str(10**23), str(int(1e23)), "1E+23", "1e308", str(int(1e308)), hex(2**2100)],
    ["0.1", ".10000000000000001", "0.1_0", "5e-324", "2e-324", "1e999", "float('inf')"],
    ["2j", "-2j", "0-2j", "complex(0.0, 2.0)", "1.5-2J", "float('nan')", "None"],
    ["'a'", '"a"', "u'a'", "'\\x61'", "'\\141'", "'' 'a'", "'''a'''", "b'a'", "Rb'a'"],
    ["'\\n'", "r'\\n'", "'\\\\n'", "'''\n'''", "'\\\n'", "''", "r'\\''", "'\\q'", "'\\\\q'"],
    ["'\U0001f600'", "'\\U0001f600'", "'\\ud83d\\ude00'", "'\\ud83d' '\\ude00'", "'\\ud83d'"],
    ["'\xe9'", "'\\xe9'", "b'\\xe9'", "bytearray(b'\\351')", "b'\\u00e9'", "'\u2028\x85'"],
    ["()", "[]", "{}", "set()", "frozenset()", "( )"],
]
SHAPES = ["[%s]", "(%s,)", "{%s}", "frozenset({%s})", "[\n%s, ]", "dict"]
NOISE = "'\"\\,:()[]{}.-+_0179abejruxN \n\r\t#"


def pair(depth: int) -> tuple[str, str]:
    if depth == 0 or rng.random() < 0.4:
        group = rng.choice(GROUPS)
        first = rng.choice(group)
        return first, first if rng.random() < 0.4 else rng.choice(group)
    items = [pair(depth - 1) for _ in range(rng.randint(1, 3))]
    shape = rng.choice(SHAPES)
    keyed = shape == "dict"
    if keyed:
        keys = [pair(depth - 1) for _ in items]
        items = [(f"{k[0]}: {v[0]}", f"{k[1]}:{v[1]}") for k, v in zip(keys, items)]
        shape = "{%s}"
    other = rng.sample(items, len(items)) if rng.random() < 0.3 else items
    other_shape = rng.choice(SHAPES[:-1]) if rng.random() < 0.15 and not keyed else shape
    return shape % ", ".join(a for a, _ in items), other_shape % ",".join(b for _, b in other)


def damage(text: str) -> str:
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(["", *NOISE]) + text[at + rng.randint(0, 1) :]


def generate() -> None:
    for _ in range(10_000):
        left, right = pair(3)
        damaged = rng.random() < 0.4
        left = damage(left) if damaged else left
        try:
            verdict = str(eval(left, {}) == eval(right, {}))
        except Exception:
            verdict = "error"
        print(left.encode().hex(), right.encode().hex(), verdict, damaged)


def verify() -> None:
    for line in sys.stdin:
        given, written = (bytes.fromhex(part).decode() for part in line.split())
        # The hash of a NaN is its address, so the order of a set that holds one varies.
        if sorted(ascii(eval(given, {}))) != sorted(ascii(eval(written, {}))):
            print(ascii(given), "became", ascii(written))


generate() if sys.argv[1] == "generate" else verify()
