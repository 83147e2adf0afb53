// What follows the student's typing: adding a cell, undo, outdated verdicts, and where they were.

const OUTDATED = "blackjack_outdated"; // in a cell's metadata, so that it lasts through a reload

function select(notebook, cell, block = "nearest") {
  notebook.deselectAll();
  notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  cell.node.scrollIntoView({ block });
}

class Editing {
  constructor(notebook) {
    this.notebook = notebook;
    this.added = new Set();
    const follow = () => notebook.activeCell?.model.sharedModel.changed.connect(this.noticeTyping, this);
    notebook.activeCellChanged.connect(follow);
    follow();
    // Jupyter does not translate this one label.
    for (const { model, node } of notebook.widgets) {
      if (model.type === "markdown") node.ariaLabel = say("textCell");
    }
  }

  noticeTyping(model, { sourceChange }) {
    if (!sourceChange) return;
    this.typedLast = this.notebook.widgets.find((cell) => cell.model.sharedModel === model);
    const names = [...model.source.matchAll(/^(?:def|class) +(\w+)/gm)].map((found) => found[1]);
    if (model.id.startsWith("answer-")) names.push(model.id.slice("answer-".length));
    if (!names.length) return;
    const calls = ["progress(", ...names.map((name) => `check(${name})`)];
    for (const { model: other } of this.notebook.widgets) {
      const judges = calls.some((call) => other.sharedModel.source.includes(call));
      if (judges && other.outputs?.length) other.setMetadata(OUTDATED, true);
    }
  }

  showOutdated() {
    for (const cell of this.notebook.widgets) {
      cell.toggleClass("site-outdated", Boolean(cell.model.getMetadata(OUTDATED)));
    }
  }

  async addCell() {
    await jupyterapp.commands.execute("notebook:insert-cell-below");
    this.added.add(this.notebook.activeCell);
    await this.notebook.activeCell.ready;
    this.notebook.mode = "edit";
  }

  // Each cell has its own history: with one for the whole notebook, Jupyter garbles what is printed.
  // Running a cell moves on from it, so the one that was typed in last is tried too.
  undo() {
    const cell = this.notebook.activeCell;
    if (this.retrace(cell, "undo")) return;
    const { sharedModel } = cell.model;
    if (this.added.has(cell) && !sharedModel.source && cell !== this.typedLast) {
      jupyterapp.commands.execute("notebook:delete-cell");
    } else {
      this.retrace(this.typedLast, "undo");
    }
  }

  redo() {
    if (!this.retrace(this.notebook.activeCell, "redo")) this.retrace(this.typedLast, "redo");
  }

  retrace(cell, direction) {
    if (!cell || cell.isDisposed) return false;
    const model = cell.model.sharedModel;
    const before = model.source;
    const can = () => (direction === "undo" ? model.canUndo() : model.canRedo());
    // Running a cell leaves steps in which nothing can be seen to change.
    while (model.source === before && can()) model[direction]();
    if (model.source !== before) select(this.notebook, cell);
    return model.source !== before;
  }

  // A reload, or the next day, starts at the cell where the student was.
  async rememberPlace(path) {
    const { notebook } = this;
    const key = `place in ${app.pathname}${path}`;
    const cell = notebook.widgets.find((each) => each.model.id === localStorage.getItem(key));
    notebook.activeCellChanged.connect((_, active) => active && localStorage.setItem(key, active.model.id));
    if (!cell || !(await stored(path))) return;
    await Promise.all(notebook.widgets.map((each) => each.ready));
    if (notebook.activeCellIndex === 0) select(notebook, cell, "center");
  }
}

// Outside an editor, Jupyter takes a letter for a command: X cuts the cell, and M makes it text.
function ignoreLetters(event) {
  const isLetter = event.key?.length === 1 && !event.ctrlKey && !event.metaKey;
  if (isLetter && !event.target.closest("input, textarea, select, button, summary, .cm-editor")) {
    event.stopPropagation();
  }
}
