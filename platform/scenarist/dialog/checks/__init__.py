"""What can be known of a scenario before it is published."""
