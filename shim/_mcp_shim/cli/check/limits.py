"""How much of a server's output `check` reads. Each limit is far above real use."""

MAX_LINE_BYTES = 64 * 1024 * 1024
MAX_DEPTH = 128  # of the objects and arrays in a page
MAX_PAGE_COUNT = 10_000
