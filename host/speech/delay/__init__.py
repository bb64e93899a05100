"""How late the loudspeaker is, going by the host's own voice in the microphone."""
