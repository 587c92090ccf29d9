"""Keeps Android's "isn't responding" and "keeps stopping" dialogs off the screen.

A cold boot often ends with one, and it takes every touch until it is closed.
"""

# Closes those that show, and the notification shade too.
CLOSE = "am broadcast -a android.intent.action.CLOSE_SYSTEM_DIALOGS"
HIDE_AND_CLOSE = f"settings put global hide_error_dialogs 1 && {CLOSE}"
