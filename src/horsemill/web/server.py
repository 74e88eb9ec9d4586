"""The listening socket, and the server that runs on it."""

import errno
import socket

import uvicorn

from horsemill.errors import InputError
from horsemill.morris.tables import Tablebase
from horsemill.web.app import create_app
from horsemill.web.jobs import Jobs

_LOOPBACK = "127.0.0.1"


class Server(uvicorn.Server):
    """Listens from the moment it is made, so its address works as soon as it can be printed."""

    def __init__(self, port: int, tables: Tablebase) -> None:
        self._socket = _listen(port)
        self._jobs = Jobs()
        self.address = f"http://{_LOOPBACK}:{self._socket.getsockname()[1]}/"
        config = uvicorn.Config(
            create_app(tables, self._jobs),
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        with self._socket:
            self.run([self._socket])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._jobs.closing = True
        await super().shutdown(sockets)


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise InputError(f"port {port} {cause}; choose another with --port N, or --port 0 for any") from None
    # Connections inherit this. Without it, each small answer waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
