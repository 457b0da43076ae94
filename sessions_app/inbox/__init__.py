"""The queue of turns.

`accepting` stores a message as a numbered turn, and `waking` tells Celery to look. A worker's `claiming` leases the
session, and `committing` writes its state, reply and log entries in one transaction. `notices` then tells the
request that is `waiting`. Wake-ups and notices may be lost or doubled: the rows alone decide.
"""
