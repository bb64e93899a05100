"""How PyObjC ends a run loop in a program with no windows."""

from Foundation import NSObject, NSRunLoop, NSTimer

_STOPPERS = {}


class PyObjCAppHelperRunLoopStopper(NSObject):
    def init(self):
        self.shouldStop = False
        return self

    def shouldRun(self):
        return not self.shouldStop

    def performStop_(self, sender):
        self.stop()

    @staticmethod
    def addRunLoopStopper_toRunLoop_(stopper, loop):
        if loop in _STOPPERS:
            raise ValueError("this run loop has a stopper already")
        _STOPPERS[loop] = stopper

    @staticmethod
    def removeRunLoopStopperFromRunLoop_(loop):
        del _STOPPERS[loop]


def stopEventLoop():
    if stopper := _STOPPERS.get(NSRunLoop.currentRunLoop()):
        NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_(
            0, stopper, "performStop:", None, False
        )
