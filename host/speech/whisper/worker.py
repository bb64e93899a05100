"""The process that runs Whisper."""

from ..models.folders import ModelError
from ..workers.process import Parent
from ..workers.protocol import Broken, Ready, Recognise, Recognised
from .model import Whisper


def main() -> None:
    parent = Parent()
    try:
        whisper = Whisper(parent.inbox.get())
    except ModelError as error:
        return parent.send(Broken(str(error)))
    parent.keep_quiet()
    parent.send(Ready())
    while True:
        order: Recognise = parent.inbox.get()
        parent.send(Recognised(order.serial, whisper.transcribe(order.sound, order.players, order.suggested)))


if __name__ == "__main__":
    main()
