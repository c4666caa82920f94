"""Prints a mail as JSON, as Python's own mail library understands it."""

import email
import email.policy
import hashlib
import json
import sys


def main(path: str) -> None:
    with open(path, "rb") as file:
        mail = email.message_from_binary_file(file, policy=email.policy.strict)
    print(json.dumps({
        "headers": sorted(mail.keys()),
        "defects": [str(defect) for value in mail.values() for defect in value.defects],
        "to": [[it.display_name, it.addr_spec] for to in mail.get_all("To", []) for it in to.addresses],
        "subject": mail["Subject"],
        "unsent": mail["X-Unsent"],
        "text": mail.get_body(("plain",)).get_content(),
        "names": [part["Content-Type"].params["name"] for part in mail.iter_attachments()],
        "attachments": [
            [part.get_filename(), hashlib.sha256(part.get_content()).hexdigest()]
            for part in mail.iter_attachments()
        ],
    }))


main(sys.argv[1])
