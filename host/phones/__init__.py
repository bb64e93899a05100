"""Phones and a television. Import it only when they are asked for, since the server is slow to load.

`party` ties it together. On the game's thread, `desk` acts for a phone and `gallery` gathers what each may see. On the
server's thread, `server`, `guard`, `routes`, `streams` and `pages` only read that, and post to the desk.
"""
