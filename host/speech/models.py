"""Where speech models are."""

from pathlib import Path

BUILT_IN = Path(__file__).parent / "english"
RECOMMENDED = "vosk-model-small-en-us-0.15"


class ModelError(Exception):
    pass


def check(folder: Path) -> None:
    """Given anything but a real folder, Vosk may try to download a model."""
    if not folder.is_dir():
        raise ModelError(f"There is no speech model folder at {folder}.")
    if not any((folder / name).is_file() for name in ("am/final.mdl", "final.mdl")):
        raise ModelError(f"{folder} is not a Vosk model: it has no am/final.mdl.")


def installed(home: Path) -> dict[str, Path]:
    """The models that need no naming, the preferred one first."""
    downloaded = home / "models" / RECOMMENDED
    return ({"downloaded": downloaded} if downloaded.is_dir() else {}) | {"built-in": BUILT_IN}


def chosen(named: Path | None, home: Path) -> Path:
    return named or next(iter(installed(home).values()))
