"""What `serve` does before it takes requests."""

import secrets

from django.contrib.auth.models import User

from scenarios_app.examples import publish_examples
from scenarios_app.installation import migrate
from sessions_app.webchat.switching import link_examples, local_links


def prepare(url: str, address: str) -> None:
    migrate()
    lines = [f"Scenarist is starting at {url}/admin/"]
    if not User.objects.exists():
        link_examples(publish_examples())
        password = secrets.token_urlsafe(12)
        User.objects.create_superuser("admin", password=password)
        lines.append(f"Log in as admin with the password {password} (it is shown only this once).")
    if links := local_links(address):
        lines.append("Chat with the examples (these links work on this computer only):")
        lines += [f"  {url}{link.get_absolute_url()}  {link}" for link in links]
    print("\n".join(lines), flush=True)
