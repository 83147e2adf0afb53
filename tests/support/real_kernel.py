"""A real kernel, driven cell by cell as JupyterLab does it."""

import json
import os
import re
from contextlib import contextmanager
from dataclasses import dataclass, field

from jupyter_client.manager import KernelManager

# Far quicker than a restart: empty the notebook's names, and take the kit's history back to zero.
RESTART = """
def restart():
    from blackjack import words
    from blackjack.course.folder import course_here
    from blackjack.session import history, notebook
    shell = get_ipython()
    shell.reset(new_session=False)
    notebook.GUARD_CELLS = False
    words.set_language("en")
    if shell in notebook._hooks:
        notebook._hooks[shell].history = history.History(shell.user_ns, course_here())
restart()
"""


@dataclass
class Shown:
    text: str = ""
    error: str = ""  # the exception's name
    stderr: str = ""
    data: list = field(default_factory=list)


class Kernel:
    def __init__(self, client, file):
        self.client, self.file = client, file

    def run(self, code, cell=None, typed=(), deleted=()):
        """`typed` answers the boxes. A function among the answers is called in place of one."""
        shown, typed, client = Shown(), list(typed), self.client
        content = {"code": code, "silent": False, "allow_stdin": True, "stop_on_error": False}
        metadata = {"cellId": cell, "deletedCells": list(deleted)}
        request = client.session.msg("execute_request", content, metadata=metadata)
        client.shell_channel.send(request)
        for answer in typed:
            client.get_stdin_msg(timeout=60)
            answer() if callable(answer) else client.input(answer)
        while True:
            message = client.get_iopub_msg(timeout=120)
            if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
                continue
            content = message["content"]
            if content.get("execution_state") == "idle":
                shown.text = re.sub(r"\x1b\[[\d;]*m", "", shown.text)
                return shown
            shown.text += content.get("text", "") + "\n".join(content.get("traceback", ()))
            shown.error = content.get("ename", shown.error)
            shown.stderr += content["text"] if content.get("name") == "stderr" else ""
            if "data" in content:
                shown.data.append(content["data"])
                shown.text += content["data"].get("text/plain", "")

    def run_notebook(self, cells):
        """What each code cell shows after a restart. None may raise or warn."""
        self.restart()
        code = [cell for cell in cells if cell.cell_type == "code"]
        outputs = [(cell.source, self.run(cell.source, cell.id)) for cell in code]
        for source, shown in outputs:
            assert not shown.error and not shown.stderr, f"{source}\n{shown.text}"
        return outputs

    def save(self, *cells):
        cells = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
        self.file.write_text(json.dumps({"cells": cells}), encoding="utf-8")

    def restart(self):
        self.file.unlink(missing_ok=True)
        assert not self.run(RESTART).error


@contextmanager
def running_kernel(folder, *arguments):
    file = folder / "sheet.ipynb"
    manager = KernelManager(kernel_name="python3")
    names = {"JPY_SESSION_NAME": str(file), "IPYTHONDIR": str(folder / "ipython")}
    manager.start_kernel(env=os.environ | names, extra_arguments=list(arguments))
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=120)
        kernel = Kernel(client, file)
        kernel.interrupt = manager.interrupt_kernel
        yield kernel
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
