// Each key is sent at once, so that closing the tab loses none. The page moves on when all is saved.
const form = document.querySelector("form");
const statusLine = document.getElementById("status");
const thisPage = Math.random();
const unsaved = new Map(); // each field that waits, with the number of its latest request
let requests = 0;
let isLeaving = false;

function post(fields) {
  // With keepalive, it arrives even if the tab is closed.
  return fetch(location.href, { method: "POST", body: new URLSearchParams(fields), keepalive: true });
}

// Only a field that was touched is sent, so an old tab undoes nothing.
async function save(field) {
  const number = ++requests;
  unsaved.set(field, number);
  const reply = await post({ [field.name]: field.value, page: thisPage, number }).catch(() => null);
  const problem = reply ? await reply.text() : form.dataset.failed;
  if (unsaved.get(field) !== number) return; // a later key decides
  if (!problem) unsaved.delete(field);
  if (!problem && unsaved.size) return;
  statusLine.textContent = problem || form.dataset.saved;
  statusLine.className = problem ? "refused" : "";
}

function freeze(isFrozen) {
  isLeaving = isFrozen;
  for (const field of document.querySelectorAll("form input")) field.readOnly = isFrozen;
}

async function go(address) {
  if (isLeaving) return;
  freeze(true); // keys that are meant for the next student must not change this mark
  await Promise.all([...unsaved.keys()].map(save));
  if (unsaved.size) freeze(false);
  else location.href = address;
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
    save(comment);
  }

  points.select();
  form.oninput = (event) => {
    if (event.target === comment) comments[(chosen = 0)] = comment.value;
    save(event.target);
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
  addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
