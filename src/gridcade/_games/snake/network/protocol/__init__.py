"""What a host and its guests share: the link, the messages and their limits."""
