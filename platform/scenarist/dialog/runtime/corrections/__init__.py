"""A corrected conversation ends as if the corrected answer had been given first, and never repeats a changing call.

history   records each visit to a node, and seals those that led to a changing call
changes   whether an answer may still change, and which visit that sends the conversation back to
verdicts  which confirmations were given for the old value, and are asked again
retrace   undoes the visits since, and gives their answers again
upgrade   makes a history for a session that 0.1.0 stored
"""
