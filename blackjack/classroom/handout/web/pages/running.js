// The buttons that run cells: Run, Stop and Catch up.

const STOP_ANSWER = "■";
const STOP_PATIENCE = 5000; // milliseconds, after which a cell is taken to be deaf to the button

const isCode = (cell) => cell.model.type === "code";
const isRunning = (cell) => cell.model.executionState === "running";
const newAddress = () => URL.createObjectURL(new Blob(["go on"]));

class Running {
  constructor({ content, sessionContext }) {
    this.notebook = content;
    this.session = sessionContext;
    this.hasRun = false; // has this Python been given a cell?
    this.isCatchingUp = false;
    this.address = newAddress();
    this.session.kernelChanged.connect(() => this.follow(this.kernel));
    this.follow(this.kernel);
  }

  get kernel() {
    return this.session.session?.kernel;
  }

  get isStarting() {
    return !["idle", "busy"].includes(this.session.kernelDisplayStatus);
  }

  get runningCell() {
    return this.notebook.widgets.find(isRunning);
  }

  get box() {
    return this.kernel?.hasPendingInput || this.session.pendingInput
      ? [...this.notebook.node.querySelectorAll(".jp-Stdin-input")].at(-1)
      : undefined;
  }

  // Does the page show results that this Python knows nothing of?
  get isBehind() {
    return !this.hasRun && this.notebook.widgets.some((cell) => cell.model.executionCount);
  }

  // Each cell takes along what session/site_page.py reads.
  follow(kernel) {
    if (!kernel || kernel === this.followed) return;
    this.followed = kernel;
    const request = kernel.requestExecute.bind(kernel);
    kernel.requestExecute = (content, dispose, metadata) => {
      this.hasRun = true;
      const ran = this.notebook.widgets.find((cell) => cell.model.id === metadata?.cellId);
      ran?.model.deleteMetadata(OUTDATED);
      const cells = this.notebook.widgets.filter(isCode).map((cell) => cell.model.sharedModel.source);
      const sitePage = { cells, address: this.address, stop_answer: STOP_ANSWER };
      return request(content, dispose, { ...metadata, sitePage });
    };
    kernel.anyMessage.connect((_, { msg }) => {
      // After an error JupyterLite drops the cells that wait, and leaves them looking busy.
      if (msg.header.msg_type !== "execute_reply" || msg.content.status !== "error") return;
      for (const cell of this.notebook.widgets.filter(isRunning)) cell.model.executionState = "idle";
    });
  }

  async run() {
    if (this.box) return this.box.value ? this.answer(this.box.value) : this.box.focus();
    await this.session.ready;
    await jupyterapp.commands.execute("notebook:run-cell-and-select-next");
  }

  answer(text) {
    Object.assign(this.box, { value: text }).dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  }

  async stop() {
    const cell = this.runningCell;
    if (!cell) return;
    const { future } = cell.outputArea;
    URL.revokeObjectURL(this.address);
    this.address = newAddress();
    if (this.box) this.answer(STOP_ANSWER);
    const ended = future.done.catch(() => {}).then(() => true);
    if (await Promise.race([ended, pause(STOP_PATIENCE)])) return;
    if (element("dialog").open) return;
    ended.then(() => element("dialog").close());
    if (!(await ask(say("confirmRestart"), say("restart")))) return;
    select(this.notebook, cell);
    await this.runAfresh(this.notebook.widgets.slice(0, this.notebook.activeCellIndex));
  }

  async catchUp() {
    const cell = this.notebook.activeCell;
    await this.runAfresh(this.notebook.widgets.slice(0, this.notebook.activeCellIndex + 1));
    // A box has made its own cell the active one. A student who is typing is left alone.
    if (!cell.isDisposed && this.notebook.mode !== "edit") select(this.notebook, cell);
  }

  // One cell at a time, so that an error in one does not hold up the others.
  async runAfresh(cells) {
    const turn = (this.turn = {});
    this.isCatchingUp = true;
    try {
      await this.session.ready;
      if (this.hasRun) await this.session.restartKernel();
      this.notebook.node.querySelectorAll(".jp-OutputArea-stdin-item").forEach((box) => box.remove());
      for (const cell of cells.filter(isCode)) {
        if (turn !== this.turn) return;
        if (!cell.isDisposed) await cell.constructor.execute(cell, this.session).catch(console.warn);
      }
    } finally {
      if (turn === this.turn) this.isCatchingUp = false;
    }
  }
}
