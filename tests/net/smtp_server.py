"""A real SMTP server for mail_test.cpp: smtp_server.py FOLDER plain|starttls|smtps [PASSWORD].

It prints its port, writes each mail that it accepts to FOLDER/mail.json as Python's own parser
reads it, and ends when the reader of its output has gone. Its certificate is FOLDER/cert.pem.
"""

import asyncio
import email
import email.policy
import json
import logging
import ssl
import subprocess
import sys
import warnings
from pathlib import Path

from aiosmtpd.smtp import SMTP, AuthResult

folder, mode, password = Path(sys.argv[1]), sys.argv[2], "".join(sys.argv[3:])
REFUSALS = {
    "unknown": "550 No such user",
    "gone": "550-5.1.1 <gone@example.com> does not exist.\r\n550 5.1.1 Check the spelling",
    "busy": "451 Try later",
    "quota": "550 5.4.5 Daily sending quota exceeded",
    "plainquota": "550 Daily quota exceeded",
    "sender": "550 5.1.0 Sender address rejected",
    "relay": "554 5.7.1 Relay access denied",
}


class Inbox:
    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return "550 Not yours to use" if address.startswith("forged@") else "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return REFUSALS.get(address.split("@")[0], "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if envelope.rcpt_tos == ["spam@example.com"]:
            return "554 Message rejected"
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        mail = {
            "sender": envelope.mail_from,
            "name": message["From"].addresses[0].display_name,
            "recipients": envelope.rcpt_tos,
            "headers": {name: str(value) for name, value in message.items()},
            "dated": message["Date"].datetime is not None,
            "text": message.get_content().replace("\r\n", "\n"),
            "encrypted": server.transport.get_extra_info("ssl_object") is not None,
        }
        (folder / "mail.json").write_text(json.dumps(mail))
        return "250 OK"


def authenticate(server, session, envelope, mechanism, credentials):
    (folder / "login").touch()
    return AuthResult(success=credentials.password.decode() == password, handled=False)


def certified():
    subprocess.run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
        "-addext subjectAltName=DNS:mail.localhost -keyout key.pem -out cert.pem".split(),
        cwd=folder,
        check=True,
        capture_output=True,
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return context


async def main():
    tls = None if mode == "plain" else certified()
    loop = asyncio.get_running_loop()
    server = await loop.create_server(
        lambda: SMTP(
            Inbox(),
            hostname="test",
            tls_context=tls if mode == "starttls" else None,
            authenticator=authenticate,
            auth_required=bool(password),
            auth_require_tls=False,
        ),
        "127.0.0.1",
        0,
        ssl=tls if mode == "smtps" else None,
    )
    print(server.sockets[0].getsockname()[1], flush=True)
    closed = asyncio.Event()
    loop.add_reader(sys.stdout.fileno(), closed.set)
    await closed.wait()


logging.disable()
warnings.simplefilter("ignore")
asyncio.run(main())
