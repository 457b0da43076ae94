"""Django's formats for pages. A time always states its zone."""

DATETIME_FORMAT = SHORT_DATETIME_FORMAT = "Y. n. j. H:i T"
