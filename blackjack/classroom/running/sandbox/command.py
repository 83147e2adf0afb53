"""The command that starts a worker in the sandbox. Its flags are the whole boundary."""

SLOWNESS = 4  # an answer gets this many times the processor time that plain marking gives it
_V8_FLAGS = (
    # In kilobytes. With less, Pyodide dies where Python would raise RecursionError.
    *("--stack-size=3500", "--wasm-stack-switching-stack-size=32000"),
    # A worker lives for a second or two, so thorough optimising costs more than it saves.
    "--wasm-tiering-budget=100000000",
    *("--no-wasm-inlining", "--no-wasm-loop-unrolling", "--no-wasm-loop-peeling"),
)


def deno_command() -> list[str]:
    """To be run in the prepared folder, whose path could hold a comma and be cut in two there."""
    from deno import find_deno_bin

    return [
        *(find_deno_bin(), "run", "--no-prompt", "--no-config", "--no-lock", "--no-code-cache"),
        "--allow-read=.",
        # Deno refuses all that no flag allows, but for imports from a few well-known hosts.
        *("--deny-import", "--no-remote", "--no-npm", "--import-map=imports.json"),
        "--v8-flags=" + ",".join(_V8_FLAGS),
        *("start.mjs", str(SLOWNESS)),
    ]
