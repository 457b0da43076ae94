"""The JSON documents as typed models.

The models check shape only, so that an unfinished draft still fits them. `dialog.checks` finds what makes no sense.
"""
