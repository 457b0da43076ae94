"""The impact report: what a draft would have done with recent sessions."""
