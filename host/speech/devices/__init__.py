"""The microphone and the loudspeaker."""
