"""One module for each app, which says how to reach the app's screens.

A module defines:

- `PACKAGE`: the app's package.
- `tour(phone)`: a generator that drives a fresh `Handset`, and yields a name on each screen.
- `DATA_IDS`, optionally: resource ids, without the package, whose text is the user's data.
- `DATA`, optionally: a pattern for the user's data within any other label, such as a file's name.

The user's data differs from run to run, so it is masked on both sides. Mask nothing else.
"""
