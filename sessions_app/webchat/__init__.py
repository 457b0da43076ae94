"""The web chat: a public link to a scenario or an assistant, which needs no API key.

`pages` gives a browser the chat or the script that embeds it, and `api` holds its conversation, within the `limits`
on messages and the browsers' `shares` of the server. Publishers switch a link on and off in `link_page`.
"""
