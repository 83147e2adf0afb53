// What the teacher types is sent at once, and in order. The page moves on only when it is saved.
const form = document.querySelector("form");
const statusLine = document.getElementById("status");
let touched = {}; // only these fields are sent, so an old tab undoes nothing
let sending = Promise.resolve(true);
let isSaved = true;

function post(fields) {
  // With keepalive, it arrives even if the tab is closed.
  return fetch(location.href, { method: "POST", body: new URLSearchParams(fields), keepalive: true });
}

async function sendTouched() {
  const fields = touched;
  if (!Object.keys(fields).length) return true;
  touched = {};
  const reply = await post(fields).catch(() => null);
  const problem = reply ? await reply.text() : form.dataset.failed;
  if (problem) touched = { ...fields, ...touched };
  isSaved = !Object.keys(touched).length;
  statusLine.textContent = problem || (isSaved ? form.dataset.saved : "");
  statusLine.className = problem ? "refused" : "";
  return !problem;
}

function save() {
  return (sending = sending.then(sendTouched));
}

function touch(field) {
  touched[field.name] = field.value;
  isSaved = false;
  save();
}

function freeze(isFrozen) {
  for (const field of document.querySelectorAll("form input")) field.readOnly = isFrozen;
}

async function go(address) {
  freeze(true); // keys that are meant for the next student must not change this one's mark
  if (await save()) location.href = address;
  else freeze(false);
}

document.getElementById("hide").onchange = async (event) => {
  await post({ hide_names: event.target.checked ? "yes" : "" });
  await go(location.href);
};

if (form) {
  const { points, comment, back } = form.elements;
  const again = [...document.querySelectorAll(".again")];
  const comments = [comment.value, ...again.map((button) => button.textContent)];
  let chosen = 0;

  function choose(number) {
    if (comment.readOnly) return;
    chosen = (number + comments.length) % comments.length;
    comment.value = comments[chosen];
    touch(comment);
  }

  points.select();
  form.oninput = (event) => {
    if (event.target === comment) comments[(chosen = 0)] = comment.value;
    touch(event.target);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    go(event.submitter.value);
  };
  points.onkeydown = comment.onkeydown = (event) => {
    if (event.isComposing) return; // a Chinese input method needs these keys
    if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else if (event.key === "Enter" && event.shiftKey) go(back.value);
    else return;
    event.preventDefault();
  };
  again.forEach((button, number) => {
    button.onclick = () => {
      choose(number + 1);
      comment.focus();
    };
  });
  addEventListener("beforeunload", (event) => isSaved || event.preventDefault());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("pagehide", () => Object.keys(touched).length && post(touched));
}
