import re

FLAG = re.compile(r"(?<![^\s(])--([a-z]+(?:-[a-z]+)*)(?![\w/-]|\.\w)( (?='))?")


class Error(Exception):
    """Anything that Inkling refuses."""


class DataError(Error):
    """Bad data. The message names the file, the line, the cause and what to do."""


class UsageError(Error, ValueError):
    """A bad call."""


class DataWarning(UserWarning):
    """Something was set aside, or limits what the result means."""


def in_python_terms(message: bytes) -> str:
    """The library's message, with the command line's `--test-include` as the keyword `test_include=`."""
    return FLAG.sub(lambda flag: flag[1].replace("-", "_") + "=", message.decode(errors="replace"))
