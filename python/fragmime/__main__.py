"""The ``fragmime`` command."""

import signal
import sys

from . import _native


def main() -> int:
    # The command has its own ways with Ctrl-C, and Python's would only act after it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["fragmime", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
