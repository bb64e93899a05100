"""The parts of the PyObjC bridge that need no Objective-C."""

import builtins
from contextlib import nullcontext

super = builtins.super
autorelease_pool = nullcontext


def python_method(function):
    return function
