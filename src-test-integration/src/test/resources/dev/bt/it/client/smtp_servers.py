"""SMTP servers on the loopback address. Arguments: a PEM file with key and certificate, and a folder for messages.

Each message is parsed by Python's own reader and saved as lines of `name: value`, under the name of its first recipient.
"""
import asyncio
import email
import email.policy
import hashlib
import pathlib
import ssl
import sys

from aiosmtpd.smtp import SMTP, AuthResult


def describe(session, envelope):
    yield f"tls: {session.ssl is not None}"
    yield f"signed in: {bool(session.authenticated)}"
    yield f"envelope: {envelope.mail_from} > {' '.join(envelope.rcpt_tos)}"
    yield f"ascii: {envelope.content.isascii()}"
    message = email.message_from_string(envelope.content.decode(), policy=email.policy.default)
    for name, value in message.items():
        yield f"{name}: {value}"
    for part in message.walk():
        if part.is_multipart():
            yield f"part: {part.get_content_type()}"
        elif part.is_attachment():
            digest = hashlib.sha256(part.get_payload(decode=True)).hexdigest()
            yield f"part: {part.get_content_type()} {part.get_filename()} {digest}"
        else:
            yield f"part: {part.get_content_type()} {part.get_content().splitlines()}"


class Handler:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("unknown"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        name = envelope.rcpt_tos[0].split("@")[0]
        if name == "hang":
            await asyncio.Event().wait()
        elif name == "later":
            return "451 Try again later"
        pathlib.Path(sys.argv[2], name).write_text("\n".join(describe(session, envelope)), encoding="utf-8")
        return "250 OK"


def check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=(login.login, login.password) == (b"ada@shop", "p/ä:ss+".encode()), handled=False)


async def main():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(sys.argv[1])

    async def start(name, wrap=None, **options):
        server = await asyncio.get_running_loop().create_server(
            lambda: SMTP(Handler(), hostname="test", **options), "127.0.0.1", 0, ssl=wrap)
        print(f"{name} listens on {server.sockets[0].getsockname()[1]}.", flush=True)

    await start("plain")
    await start("utf8", enable_SMTPUTF8=True)
    await start("optional", tls_context=tls)
    await start("starttls", tls_context=tls, require_starttls=True, auth_required=True, authenticator=check_login)
    await start("smtps", wrap=tls)
    await asyncio.Event().wait()


asyncio.run(main())
