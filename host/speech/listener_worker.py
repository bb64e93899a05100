"""The process that owns libvosk."""

from .listener import Listener, Model
from .models import ModelError
from .protocol import BLOCKS_A_BEAT, Broken, Close, Named, Open, Ready, ScribeIn, Unhurried, Wrote
from .scribe import RemoteScribe
from .worker import Parent

HEARTBEAT = BLOCKS_A_BEAT


def main() -> None:
    parent = Parent()
    scribe = RemoteScribe(parent.send)
    try:
        listener = Listener(Model(parent.inbox.get()), scribe)
    except ModelError as error:
        return parent.send(Broken(str(error)))
    except (ImportError, OSError) as error:
        return parent.send(Broken(f"Vosk does not load here ({error}).", library=True))
    parent.keep_quiet()
    parent.send(Ready())
    blocks, named, unhurried = 0, False, False
    while True:
        match parent.inbox.get():
            case Open(token, grammar):
                listener.open(token, grammar)
            case Close():
                listener.close()
            case ScribeIn() | Wrote() as message:
                scribe.handle(message)
            case bytes(block):
                for outcome in listener.feed(block):
                    parent.send(outcome)
                if (blocks := blocks + 1) % HEARTBEAT == 0:
                    parent.send(Ready())
        if listener.named != named:
            named = listener.named
            parent.send(Named(named))
        if listener.unhurried != unhurried:
            unhurried = listener.unhurried
            parent.send(Unhurried(unhurried))


if __name__ == "__main__":
    main()
