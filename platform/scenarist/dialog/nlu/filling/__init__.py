"""From the values in a message to the slots that they fill."""
