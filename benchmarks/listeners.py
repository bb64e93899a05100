"""The product's listener and its peers, behind one signature. Only the product is put questions other than a vote."""

import json
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from host.replay import Taken, answers
from host.speech.blocks import RATE, SAMPLES, SECONDS
from host.speech.listener import Model

from .scenes import SIDES

Listen = Callable[[str, bytes], list[Taken]]

PLAIN_DECOYS = """least beast feast yeast eat ease easy each peace these is it's best rest test guest nest vest chest
wet went waste worst well less guess left next just first last yes no the and a i you what wait""".split()


def blocks(pcm: bytes) -> Iterator[bytes]:
    return (pcm[at : at + 2 * SAMPLES] for at in range(0, len(pcm) - 2 * SAMPLES + 1, 2 * SAMPLES))


def product(folder: Path) -> Listen:
    model = Model(folder)
    return lambda question, pcm: list(answers(model, question, blocks(pcm)))


def plain(folder: Path) -> Listen:
    """One weighted grammar; a vote is a final result that is exactly that word."""
    import vosk

    vosk.SetLogLevel(-2)
    model, grammar = vosk.Model(str(folder)), json.dumps([*SIDES * 30, *["abstain", "[unk]"] * 4, *PLAIN_DECOYS])

    def listen(question: str, pcm: bytes) -> list[Taken]:
        recogniser, taken = vosk.KaldiRecognizer(model, RATE, grammar), []
        for number, block in enumerate(blocks(pcm), 1):
            if recogniser.AcceptWaveform(block) and (text := json.loads(recogniser.Result())["text"]) in SIDES:
                taken.append(Taken(text, number * SECONDS))
        return taken

    return listen


def pocketsphinx(folder: Path) -> Listen:
    """Its own model and endpointer, with a grammar of one word: a side, or one of the plain listener's decoys."""
    from pocketsphinx import Decoder, Endpointer

    decoder = Decoder(lm=None, bestpath=False, loglevel="FATAL")
    # With decoys any likelier than this, it takes fewer votes even in a quiet room.
    decoys = [f"/{1e-15:.15f}/ {word}" for word in ["abstain", *PLAIN_DECOYS]]
    words = " | ".join([*(f"/1/ {side}" for side in SIDES), *decoys])
    decoder.add_jsgf_string("vote", f"#JSGF V1.0; grammar vote; public <vote> = {words};")
    decoder.activate_search("vote")

    def listen(question: str, pcm: bytes) -> list[Taken]:
        endpointer, taken, speech = Endpointer(vad_mode=1), [], b""
        everything = list(blocks(pcm))
        for number, block in enumerate(everything, 1):
            last = number == len(everything)
            speech += (endpointer.end_stream(block) if last else endpointer.process(block)) or b""
            if speech and (last or not endpointer.in_speech):
                decoder.start_utt()
                decoder.process_raw(speech, full_utt=True)
                decoder.end_utt()
                speech = b""
                if decoder.hyp() and decoder.hyp().hypstr in SIDES:
                    taken.append(Taken(decoder.hyp().hypstr, number * SECONDS))
        return taken

    return listen


def whisper(folder: Path) -> Listen:
    """It gets up to 30 s at once, so no delay is measured. A vote is a transcript of just that word."""
    import torch
    from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

    torch.set_num_threads(1)
    torch.set_float32_matmul_precision("medium")  # bfloat16, where the processor has it
    logging.set_verbosity_error()
    processor = WhisperProcessor.from_pretrained("openai/whisper-base")
    model = WhisperForConditionalGeneration.from_pretrained("openai/whisper-base")
    prompt = processor.get_prompt_ids("East or West?", return_tensors="pt")  # the nearest that it has to a grammar

    def listen(question: str, pcm: bytes) -> list[Taken]:
        samples, taken = np.frombuffer(pcm, np.int16).astype(np.float32) / 32768, []
        for at in range(0, len(samples), 30 * RATE):
            features = processor(samples[at : at + 30 * RATE], sampling_rate=RATE, return_tensors="pt").input_features
            # A vote is one word, so a few tokens are enough to tell.
            tokens = model.generate(features, language="en", task="transcribe", prompt_ids=prompt, max_new_tokens=6)
            text = re.sub("[^a-z ]", "", processor.batch_decode(tokens, skip_special_tokens=True)[0].lower()).strip()
            if text in SIDES:
                taken.append(Taken(text, float("nan")))
        return taken

    return listen


def timed(listen: Listen, question: str, pcm: bytes) -> tuple[list[Taken], float]:
    began = time.process_time()
    return listen(question, pcm), time.process_time() - began
