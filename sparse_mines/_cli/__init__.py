"""The `sparse-mines` command: arguments in, text out.

It uses the public interface alone, but for the shared helpers for files and extras.
"""

import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from .. import BoardError
from .arguments import UsageError, parse


def run() -> NoReturn:
    """The entry point of the process."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that drafts are cleared away
    sys.stdout = sys.stdout or io.StringIO()  # it is None when the shell has closed it
    sys.exit(main())


def main(argv: Sequence[str] | None = None) -> int:
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            arguments.run(arguments)
        sys.stdout.flush()
    except UsageError as error:
        return _fail(str(error), 2)
    except BrokenPipeError:  # as under `| head`; Python would complain again on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)
    except (BoardError, ImportError) as error:
        return _fail(str(error), 1)
    except MemoryError:
        return _fail("out of memory", 1)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    return 0


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print("sparse-mines: warning:", message, file=sys.stderr)


def _fail(message: str, status: int) -> int:
    print("sparse-mines: error:", " ".join(message.splitlines()), file=sys.stderr)
    return status
