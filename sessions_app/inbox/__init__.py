"""The queue of turns, kept in the database.

1. `accept` inserts a message as its session's next `Turn`, and `wakeups` tells a Celery worker to poll the queue.
2. The worker leases the session in `claim`, and runs the turn (`sessions_app.worker`).
3. `commit` saves the state, the reply and the log entries in one transaction.
4. `notices` publishes the reply to the request that awaits it in `wait`.

Wake-ups and notices may be lost or repeated: the rows are the source of truth.
"""
