"""One way to run, record and show any game.

A game supplies a `Playthrough`. `show` plays it in the views that are asked for and saves its files, a
`Session` plays it for a live page, and `play_batch` plays many games with no view at all.
"""
