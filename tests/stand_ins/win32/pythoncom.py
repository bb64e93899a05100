"""The thread's message queue. COM events wait in it until it is pumped."""

from collections import deque

messages = deque()


def PumpWaitingMessages():
    while messages:
        messages.popleft()()
    return 0
