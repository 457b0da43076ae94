"""The web chat: a public link to a scenario or an assistant, which needs no API key.

`views` serves the page and its embed script, and `api` the JSON that the page fetches. `limits` rate-limits messages,
and `admin_views` switches a link on and off.
"""
