"""Reaching a scheduler, or saying in one line why that cannot be done."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from fairfang_kernels.support.inputs import InputError, as_written

REPLY_SECONDS = 10
LOGGERS = "distributed", "distributed.client", "tornado.application", "asyncio"
TLS_VARIABLES = "the DASK_DISTRIBUTED__COMM__TLS variables"


def dask() -> Any:
    """Import Dask's `distributed`, or say how to install it."""
    try:
        import distributed
    except ImportError:
        raise InputError("needs Dask; install fairfang with its `cluster` extra") from None
    return distributed


@contextmanager
def connected(given: Any) -> Iterator[Any]:
    """A Dask Client for an address, closed afterwards. A Client that is given is left open."""
    if isinstance(given, dask().Client):
        yield given
        return
    _check_address(given)
    with ExitStack() as closing:
        for logger in map(logging.getLogger, LOGGERS):  # they would add tracebacks to our message
            closing.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        try:
            with warnings.catch_warnings(action="ignore"):  # on versions, which we check ourselves
                client = dask().Client(given, timeout=REPLY_SECONDS, set_as_default=False)
        except OSError:
            raise InputError(
                f"no scheduler answers there within {REPLY_SECONDS} seconds. Check that `dask "
                "scheduler` is running, its address, whether that is tcp:// or tls://, and any keys"
            ) from None
        try:
            yield client
        finally:
            with suppress(OSError):
                client.close(timeout=REPLY_SECONDS)


def _check_address(address: Any) -> None:
    """Refuse a bad address or bad keys early, since a Client that fails on them lingers."""
    try:
        scheme, _ = dask().comm.parse_address(address)
        dask().comm.get_address_host_port(address)
    except (ValueError, TypeError, ImportError):
        raise InputError(
            f"give an address such as tcp://HOST:8786, not {as_written(address)}"
        ) from None
    try:
        keys = dask().Security().get_connection_args("client")
    except OSError as error:
        raise InputError(f"cannot read the files that {TLS_VARIABLES} name ({error})") from None
    if scheme == "tls" and not keys["ssl_context"]:
        raise InputError(f"needs a key and a certificate; set {TLS_VARIABLES} in this terminal")
    if scheme == "tcp" and keys["require_encryption"]:
        raise InputError("Dask is set to require encryption here, so begin it with tls://")
