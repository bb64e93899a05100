"""The processes that hold the audio libraries, since each of those can crash or hang without raising anything."""
