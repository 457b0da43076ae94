"""What a message does apart from giving values: agreeing, choosing, stopping, chatting."""
