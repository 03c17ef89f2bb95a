"""The newest release of each major version of the SDK. The shipped stubs are for these, and `tasks.py` reads them."""

NEWEST = ("1.30.0", "2.4.1")
