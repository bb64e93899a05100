"""Phones and a television. Import this package only when they are asked for, since the server is slow to load.

The service ties it together. On the game's thread, the actions serve a phone and the view state gathers what each may
see. On the server's thread, `server`, `guard`, `routes`, `streams` and `pages` only read that state and post actions.
"""
