"""Finds the speech models, chooses the one in use, and checks that the listener can work with it."""

from pathlib import Path
from typing import NamedTuple

BUILT_IN = Path(__file__).parents[1] / "english"
DOWNLOADED = "vosk-model-small-en-us-0.15"  # This is the name of the downloaded model's folder in models/.
SENTENCE_FILES = ("vocab.json", "model.safetensors")


class ModelError(Exception):
    pass


class UnusableModel(ModelError):
    """A Vosk model that lacks something the listener needs."""

    def __init__(self, folder: Path, reason: str) -> None:
        super().__init__(f"The speech model in {folder} cannot be used: {reason}.")
        self.reason = reason


class _Layout(NamedTuple):
    """The paths at which Vosk looks for each part of a model."""

    acoustics: str
    settings: str
    graph_prefix: str
    boundaries: str


_LAYOUTS = (
    _Layout("am/final.mdl", "conf/model.conf", "graph/", "graph/phones/word_boundary.int"),
    _Layout("final.mdl", "mfcc.conf", "", "word_boundary.int"),  # Older models keep everything in one folder.
)


def check(folder: Path) -> None:
    """Raise ModelError unless the folder holds a usable model. Given anything else, Vosk may try to download one."""
    if not folder.is_dir():
        raise ModelError(f"There is no speech model folder at {folder}.")
    layout = next((layout for layout in _LAYOUTS if (folder / layout.acoustics).is_file()), None)
    if layout is None:
        raise ModelError(f"{folder} is not a Vosk model: it has no am/final.mdl.")
    if reason := _shortcoming(folder, layout):
        raise UnusableModel(folder, reason)


def _shortcoming(folder: Path, layout: _Layout) -> str | None:
    """Return what the model lacks. Vosk accepts a fixed graph or no word boundaries, but the listener would mishear."""
    fixed_graph = f"{layout.graph_prefix}HCLG.fst"
    if (folder / fixed_graph).is_file():  # Vosk takes a fixed graph even if the other kind is there too.
        return (
            f"it has a fixed graph ({fixed_graph}), so it would ignore the phrases that the host listens for. "
            'Vosk\'s "small" and "lgraph" models have the right kind'
        )
    needs = {
        layout.settings: "holds its settings",
        f"{layout.graph_prefix}HCLr.fst": "the host needs to listen for its own phrases",
        f"{layout.graph_prefix}Gr.fst": "the host needs to listen for its own phrases",
        f"{layout.graph_prefix}disambig_tid.int": "Vosk needs to read its graph",
        layout.boundaries: "the host needs to tell when each word begins and ends",
    }
    for name, purpose in needs.items():
        if not (folder / name).is_file():
            return f"it has no {name}, which {purpose}"
    return None


def _marker(home: Path) -> Path:
    return home / "models" / "prefer-downloaded"


def installed(home: Path) -> dict[str, Path]:
    """Return the models that can be used without being named, with the preferred one first."""
    downloaded = home / "models" / DOWNLOADED
    if not downloaded.is_dir():
        return {"built-in": BUILT_IN}
    if _marker(home).exists():
        return {"downloaded": downloaded, "built-in": BUILT_IN}
    # The listener's limits were tuned for the built-in model, so it comes first unless the other is preferred.
    return {"built-in": BUILT_IN, "downloaded": downloaded}


def prefer(home: Path, folder: Path) -> None:
    """Make one of the installed models the one to use when none is named."""
    if folder not in installed(home).values():
        raise ModelError(f"{folder} is neither the built-in speech model nor the downloaded one.")
    if folder == BUILT_IN:
        _marker(home).unlink(missing_ok=True)
    else:
        _marker(home).touch()


def sentences_folder(home: Path) -> Path:
    return home / "models" / "whisper-tiny.en"


def sentences(home: Path) -> Path | None:
    """Return the sentence model's folder, or None if it has not been downloaded."""
    folder = sentences_folder(home)
    return folder if all((folder / name).is_file() for name in SENTENCE_FILES) else None


def chosen(named: Path | None, home: Path) -> Path:
    return named or next(iter(installed(home).values()))
