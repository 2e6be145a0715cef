"""Recognises the errors that code written for Python 2 meets in Python 3."""

from __future__ import annotations

# A pattern for the error's message, one for its source line, and what Python 3 has instead.
SIGNS = [
    (r"Missing parentheses in call to 'print'", r"", "write print(...)"),
    (r"invalid syntax", r"^\s*print +[\w\"'\[]", "write print(...)"),
    (r"for >>: 'builtin_function", r"print *>>", "write print(..., file=...)"),
    (r"invalid syntax", r"<>", "write != for <>"),
    (r"invalid syntax|must be parenthesized", r"except [\w.]+, *[a-z]\w*:", "write except ... as"),
    (r"invalid syntax|cannot be parenthesized", r"lambda *\(", "a lambda cannot unpack a tuple"),
    (r"invalid syntax", r"raise \w+, ", "write raise Error(...)"),
    (r"invalid syntax|invalid decimal literal", r"\b\d+L\b", "numbers need no L"),
    (r"name 'xrange' is not", r"", "write range"),
    (r"name 'raw_input' is not", r"", "write input"),
    (r"name '(unicode|basestring)' is not", r"", "write str"),
    (r"name 'unichr' is not", r"", "write chr"),
    (r"name 'long' is not", r"long\(", "write int"),
    (r"name 'cmp' is not", r"cmp\(", "write (a > b) - (a < b)"),
    (r"no attribute 'has_key'", r"", "write key in table"),
    (r"no attribute 'iter(items|keys|values)'", r"", "write items(), keys() or values()"),
    (r"no attribute 'maxint'", r"", "write sys.maxsize"),
    (r"'cmp' is an invalid keyword|keyword argument 'cmp'", r"", "write key=cmp_to_key(...)"),
]


def explained(message: str, source: str, line: int) -> str:
    """The message of an error on that line, with a note if it comes from Python 2."""
    import re  # Only a file that has failed needs it.

    text = "".join(source.split("\n")[line - 1 : line])
    for error, code, instead in SIGNS:
        if re.search(error, message) and re.search(code, text):
            stop = "" if message.endswith((".", "?")) else "."
            return f"{message}{stop} This is Python 2, and kata runs Python 3: {instead}"
    return message
