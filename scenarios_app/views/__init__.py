"""The admin pages of scenarios and assistants, but for the studio."""
