"""Snake over a network, above `_net`: its boards, replays and screens."""
