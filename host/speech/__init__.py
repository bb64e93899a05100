"""Sound to words, and text to sound. It knows no game, and `audio` is the way in.

- Hearing: `ears` looks after `listener_worker`. There `listener` runs a `window` for each question, with its
  `phrasebook`, `transcriber`, `second_opinion` and `referee`, over the `tape` and its `levels`, and gives `outcomes`.
  `sentence` cuts out a longer `utterance` for a `scribe`, and has the `verdict` on it, or the `stand_in`'s, with the
  other `evidence`. `dictation` looks after `scribe_worker`, which runs `whisper`. The `models` come by `download`.
- Speaking: `voice` looks after `voice_worker`, which renders sentences.
- Devices: `devices` looks after `sound_worker` and `scout_worker`, which choose from the `catalogue`. Sound goes out
  by `playback`, with the `jingles`, and comes in by `resample` as `blocks`. `delay`, `likeness`, `echo` and `muting`
  watch for the host's own voice in it.
- All three: a `supervisor` keeps each `worker` alive. `protocol` has their messages, and `faults` what to tell people.
"""
