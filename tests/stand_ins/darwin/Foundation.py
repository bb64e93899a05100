"""Objects, dates, URLs, timers and the main thread's run loop."""

import queue
import sys
import time
from typing import NamedTuple

Foundation = sys.modules[__name__]  # a star import of PyObjC's package can bring its own name along
NSDefaultRunLoopMode = "kCFRunLoopDefaultMode"


class NSRange(NamedTuple):
    location: int
    length: int


class NSObject:
    @classmethod
    def alloc(cls):
        """Objective-C makes an object in two steps, and neither calls Python's __init__."""
        return object.__new__(cls)

    def init(self):
        return self


class NSDate(NamedTuple):
    moment: float

    @classmethod
    def dateWithTimeIntervalSinceNow_(cls, seconds):
        return cls(time.monotonic() + seconds)

    def earlierDate_(self, other):
        return min(self, other)


class NSURL(NamedTuple):
    file: str

    @classmethod
    def fileURLWithPath_(cls, path):
        if not isinstance(path, str):
            raise TypeError("a path must be an NSString")
        return cls(path)


class NSRunLoop:
    """Callbacks from other threads wait here until the loop is run."""

    def __init__(self):
        self.waiting = queue.SimpleQueue()
        self.sources = 0
        self.spins = 0  # turns that had nothing to do and were given no time to sleep

    @staticmethod
    def currentRunLoop():
        return _MAIN_LOOP

    def limitDateForMode_(self, mode):
        return NSDate(float("inf")) if self.sources else None

    def runMode_beforeDate_(self, mode, limit):
        """Blocks until it has handled one input or the date has passed. With no sources it returns False at once."""
        if not self.sources and self.waiting.empty():
            self.spins += 1
            return False
        patience = max(0, limit.moment - time.monotonic()) if limit else 0
        try:
            callback = self.waiting.get(timeout=patience)
        except queue.Empty:
            if not patience:
                self.spins += 1
        else:
            callback()  # PyObjC carries an exception through Objective-C to the Python caller
        return True


_MAIN_LOOP = NSRunLoop()


class NSTimer:
    @staticmethod
    def scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_(seconds, target, selector, info, repeats):
        if seconds or repeats:
            raise NotImplementedError("only timers that fire once, at the next turn")
        method = getattr(target, selector.replace(":", "_"))
        _MAIN_LOOP.waiting.put(lambda: method(NSTimer()))
