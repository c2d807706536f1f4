"""The `ecotone` command, which `python -m ecotone` runs too."""

import signal
import sys

from ecotone import _native


def main() -> int:
    # Commands answer Ctrl-C themselves. Python's handler would only add a traceback after they had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
