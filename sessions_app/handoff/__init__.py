"""The operators' pages: the queue of sessions that wait for a person, and the desk where one is answered."""
