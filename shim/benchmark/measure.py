"""Times the unpatched SDK and the shim in turn, over stdio: `measure.py RELEASE... [SECTION...] [SHAPE...]`."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from functools import Placeholder, partial
from pathlib import Path
from statistics import median

SERVER = Path(__file__).with_name("server.py")
CHECKED = Path(__file__).with_name("checked.py")
MODES = ("unpatched", "shim")
UNGUARDED = ("one", "flat", "deep", "wide", "list", "dict", "mixed")
GUARDED = ("secret", "secrets", "closed", "clean", "dicts", "page", "objects")
REDACTED = ("rows", "dicts", "page", "objects")
SQLMODEL = ("sqlmodel", "rows")
SIZES = (1, 100, 1000, 10_000, 100_000)
# The tool count, the kind and the number of starts of each server whose listings are timed.
SERVERS = (10, "mixed", 21), (100, "mixed", 21), (1000, "mixed", 11), (1000, "large", 7), (1000, "distinct", 7)
COLUMNS = ("Unpatched, ms", "With the package, ms", "Times as fast")
CLIENT_INFO = {"name": "benchmark", "version": "0"}
# Each request of a modern session has this in place of a handshake.
MODERN_META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
}
COLD_CHECKS = [
    ["mypy", "--cache-dir", os.devnull, "--python-executable"],
    ["pyright", "--pythonpath"],
    ["ty", "check", "--python"],
    ["pyrefly", "check", "--python-interpreter-path"],
    ["zuban", "check", "--python-executable"],
]


def get_python(release, kind="shipped"):
    return Path(os.environ["MCP_WORK"], "envs", f"{release}-{kind}", "bin", "python")


class Session:
    """A minimal JSON-RPC client. It does not parse responses, so the measured time is the server's."""

    def __init__(self, release, *arguments, is_modern=False):
        command = [get_python(release), SERVER, *arguments]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=1 << 20)
        self.common_params = {"_meta": MODERN_META} if is_modern else {}
        if not is_modern:
            self.send_request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=CLIENT_INFO)
            self.send_message({"method": "notifications/initialized"})
        assert b'"tools":[' in self.send_request("tools/list")

    def send_message(self, message):
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def send_request(self, method, **params):
        self.send_message({"id": 1, "method": method, "params": params | self.common_params})
        return self.process.stdout.readline()

    def call_tool(self, shape, count):
        return self.send_request("tools/call", name=shape, arguments={"count": count})

    def get_megabytes(self, field):
        status = dict(line.split(":", 1) for line in Path(f"/proc/{self.process.pid}/status").read_text().splitlines())
        return int(status[field].split()[0]) / 1024

    def close(self):
        self.process.kill()
        self.process.wait()


def measure_medians(actions, *, seconds, rounds):
    """Return the median milliseconds of each of `actions`. They run in turn, in a new random order each round."""
    times = {action: [] for action in actions}
    order, deadline = list(actions), time.perf_counter() + seconds
    while len(times[order[0]]) < rounds or time.perf_counter() < deadline:
        random.shuffle(order)
        for action in order:
            start = time.perf_counter()
            action()
            times[action].append((time.perf_counter() - start) * 1000)
    return [median(item) for item in times.values()]


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def format_milliseconds(duration):
    return f"{duration:,.{2 if duration < 10 else 0}f}"


def format_comparison(unpatched, patched):
    return format_milliseconds(unpatched), format_milliseconds(patched), f"{unpatched / patched:.2f}"


def measure_call(sessions, shape, size):
    unpatched, *others = (json.loads(session.call_tool(shape, size))["result"] for session in sessions)
    assert not unpatched.get("isError")
    assert all(other["structuredContent"] == unpatched["structuredContent"] for other in others)
    assert shape in REDACTED or all(other == unpatched for other in others)  # the text of a row is redacted
    return measure_medians([partial(item.call_tool, shape, size) for item in sessions], seconds=4, rounds=7)


def measure_calls(release):
    """Time tool calls. On 1.x, the limit is an unpatched server that validates no result."""
    modes = (*MODES, "limit") if release.startswith("1") else MODES
    print_header(f"{release} `tools/call`", "Nodes", *COLUMNS, *(["Limit, ms"] if "limit" in modes else []))
    shapes = *UNGUARDED, *GUARDED, *SQLMODEL
    for shape in [item for item in shapes if item in sys.argv] or shapes:
        sessions = [Session(release, mode, *(["sqlmodel"] if shape in SQLMODEL else [])) for mode in modes]
        for size in SIZES:
            unpatched, shim, *limit = measure_call(sessions, shape, size)
            print_row(shape, f"{size:,}", *format_comparison(unpatched, shim), *map(format_milliseconds, limit))
        for session in sessions:
            session.close()


def measure_lowlevel(release):
    if release.startswith("1"):
        print_header(f"{release} low-level tool", *COLUMNS)
        sessions = [Session(release, mode, "lowlevel") for mode in MODES]
        print_row(
            "input and output schema",
            *format_comparison(
                *measure_medians([partial(item.call_tool, "row", 1) for item in sessions], seconds=3, rounds=9)
            ),
        )
        for session in sessions:
            session.close()


def measure_listings(open_session, label, rounds):
    starts = [partial(lambda mode: open_session(mode).close(), mode) for mode in MODES]
    first = measure_medians(starts, seconds=0, rounds=rounds)
    sessions = list(map(open_session, MODES))
    later = measure_medians([partial(item.send_request, "tools/list") for item in sessions], seconds=3, rounds=9)
    print_row(label, "start-up and first listing", *format_comparison(*first))
    print_row(label, "later listing", *format_comparison(*later))
    for session in sessions:
        session.close()


def measure_startup(release):
    for era in ("legacy",) if release.startswith("1") else ("legacy", "modern"):
        print_header(f"{release}, {era} session", "Step", *COLUMNS)
        for count, kind, rounds in SERVERS:
            open_session = partial(Session, release, Placeholder, kind, str(count), is_modern=era == "modern")
            measure_listings(open_session, f"{count:,} tools, {kind}", rounds)


def measure_imports(release):
    script = "import mcp, time; start = time.perf_counter(); import mcp_shim; print(time.perf_counter() - start)"
    seconds = median(float(subprocess.check_output([get_python(release), "-c", script])) for _ in range(9))
    print(f"\n{release}: `import mcp_shim` takes {seconds * 1000:.1f} ms beyond the SDK's import")
    fit = partial(subprocess.check_output, [get_python(release, "fitted").with_name("mcp-stubs"), "fit"])
    print(f"{release}: `mcp-stubs fit` takes {measure_medians([fit], seconds=0, rounds=5)[0]:.0f} ms")


def measure_memory(release):
    print_header(f"{release} memory, MB", "1 node", "10,000 nodes", "100,000 nodes")
    for mode in MODES:
        session = Session(release, mode)
        print_row(
            f"{mode}, peak",
            *(session.call_tool("deep", n) and f"{session.get_megabytes('VmHWM'):.0f}" for n in (1, 10**4, 10**5)),
        )
        session.close()
    session = Session(release, "shim")
    resident = []
    for count in (1000, 99_000):
        for _ in range(count):
            session.call_tool("deep", 1)
        resident.append(session.get_megabytes("VmRSS"))
    session.close()
    print(f"\n{release}: resident after 1,000 and 100,000 calls: {resident[0]:.1f} and {resident[1]:.1f} MB")


def measure_checkers(release):
    print_header(f"{release} cold check", "Stubs", *COLUMNS)
    with tempfile.TemporaryDirectory() as directory:
        code = CHECKED.read_text()
        if release.startswith("2"):
            code = code.replace("fastmcp", "mcpserver").replace("FastMCP", "MCPServer")
        Path(directory, "server.py").write_text(code)
        Path(directory, "pyrefly.toml").touch()
        for command in COLD_CHECKS:
            run = partial(subprocess.run, cwd=directory, capture_output=True, check=False)
            kinds = [get_python(release, kind) for kind in ("unpatched", "shipped", "fitted")]
            runs = [partial(run, [shutil.which(command[0]), *command[1:], item, "server.py"]) for item in kinds]
            unpatched, shipped, fitted = measure_medians(runs, seconds=10, rounds=7)
            print_row(command[0], "shipped", *format_comparison(unpatched, shipped))
            print_row(command[0], "fitted", *format_comparison(unpatched, fitted))


SECTIONS = {
    "calls": measure_calls,
    "lowlevel": measure_lowlevel,
    "startup": measure_startup,
    "imports": measure_imports,
    "memory": measure_memory,
    "checkers": measure_checkers,
}
if __name__ == "__main__":
    for name in [argument for argument in sys.argv[1:] if argument in SECTIONS] or SECTIONS:
        for release in (argument for argument in sys.argv[1:] if argument[0].isdigit()):
            SECTIONS[name](release)
