import io
import json
import types

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def add_network(world):
    replies = {}
    world.requests = []

    def reply(url, body="", status=200, headers=None):
        from urllib.parse import parse_qsl, urlsplit

        method, _, address = url.rpartition(" ")
        parts = urlsplit(address)
        key = (
            method.upper(),
            parts.netloc,
            parts.path.rstrip("/"),
            *sorted(parse_qsl(parts.query)),
        )
        if not isinstance(body, (str, bytes, BaseException)):
            body, headers = (
                json.dumps(body),
                {"Content-Type": "application/json", **(headers or {})},
            )
        content = body.encode() if isinstance(body, str) else body
        replies.setdefault(key, []).append((status, headers or {}, content))

    def answer(method, url, headers, body):
        from urllib.parse import parse_qsl, urlsplit

        parts = urlsplit(url)
        world.requests.append(
            types.SimpleNamespace(method=method, url=url, headers=headers, body=body)
        )
        near = [
            key
            for key in replies
            if key[0] in ("", method)
            and key[1] in ("", parts.netloc)
            and key[2] == parts.path.rstrip("/")
        ]
        # A parameter that no reply names, such as a page size, makes no difference.
        named = {name for key in near for name, _ in key[3:]}
        query = tuple(sorted(pair for pair in parse_qsl(parts.query) if pair[0] in named))
        queue = next((replies[key] for key in sorted(near, reverse=True) if key[3:] == query), None)
        if queue is None:
            lack = f"The test gives no reply for {method} {url}"
            world.report(blocked=f"{lack}, and the sandbox blocks the network.", blockedBy="network")
            raise ConnectionError(f"No reply is canned for {method} {url}")
        world.report(canned=f"{method} {url}")
        status, headers, content = queue.pop(0) if len(queue) > 1 else queue[0]
        if isinstance(content, BaseException):
            raise content
        return status, headers, content

    def is_real(host):
        """A test may start a server of its own."""
        return host in LOOPBACK and not replies

    class Wire:
        """Stands in for the socket of http.client, which urllib and requests both use."""

        def __init__(self, origin):
            self.origin, self.sent = origin, bytearray()
            self.sendall = self.sent.extend
            self.close = self.settimeout = lambda *_: None

        def makefile(self, *_):
            from http.client import parse_headers, responses

            request = io.BytesIO(self.sent)
            method, target, _ = request.readline().decode().split()
            asked = parse_headers(request)
            status, headers, body = answer(
                method, self.origin + target, asked, request.read().decode(errors="replace")
            )
            headers = {**headers, "Content-Length": len(body), "Connection": "close"}
            lines = [
                f"HTTP/1.1 {status} {responses.get(status, '')}",
                *(f"{name}: {value}" for name, value in headers.items()),
            ]
            return io.BytesIO("\r\n".join([*lines, "", ""]).encode() + body)

    @world.when_imported("http.client")
    def _(module):
        send = module.HTTPConnection.send

        def send_by_wire(connection, data):
            if connection.sock is None and not is_real(connection.host):
                scheme = "https" if connection.default_port == 443 else "http"
                port = "" if connection.port == connection.default_port else f":{connection.port}"
                connection.sock = Wire(f"{scheme}://{connection.host}{port}")
            send(connection, data)

        world.replace(module.HTTPConnection, "send", send_by_wire)

    @world.when_imported("urllib3")
    def _(module):
        # It would connect before sending, to check the certificate.
        world.replace(module.HTTPSConnectionPool, "_validate_conn", lambda *_: None)

    @world.when_imported("httpx")
    def _(module):
        handle, handle_async = (
            module.HTTPTransport.handle_request,
            module.AsyncHTTPTransport.handle_async_request,
        )

        def respond(transport, request):
            if is_real(request.url.host):
                return handle(transport, request)
            body = request.read().decode(errors="replace")
            status, headers, content = answer(
                request.method, str(request.url), request.headers, body
            )
            return module.Response(
                status,
                headers={name: str(value) for name, value in headers.items()},
                content=content,
            )

        async def respond_async(transport, request):
            if is_real(request.url.host):
                return await handle_async(transport, request)
            await request.aread()
            return respond(transport, request)

        world.replace(module.HTTPTransport, "handle_request", respond)
        world.replace(module.AsyncHTTPTransport, "handle_async_request", respond_async)

    @world.when_imported("socket")
    def _(module):
        def watched(reach):
            def attempt(*arguments, **options):
                try:
                    return reach(*arguments, **options)
                except OSError as error:
                    if not isinstance(error, BlockingIOError):
                        world.report(
                            blocked=f"A connection failed ({error}): the sandbox blocks the network.",
                            blockedBy="network",
                        )
                    raise

            return attempt

        for owner, name in (
            (module.socket, "connect"),
            (module, "getaddrinfo"),
            (module, "gethostbyname"),
        ):
            world.replace(owner, name, watched(getattr(owner, name)))

    world.reply = reply
