// Runs when its <style> element, `this`, reaches the page. It gives the widget its keys.
const widget = this.closest(".bj-practice");
const boxes = () => widget.querySelectorAll("input, textarea");
for (const box of boxes()) {
  Object.assign(box, {spellcheck: false, autocapitalize: "off", autocomplete: "off"});
  box.setAttribute("autocorrect", "off");
}
if (!widget.dataset.hasKeys) {
  widget.dataset.hasKeys = true;
  // What is typed must reach Python before the click does.
  const send = () => boxes().forEach(box => box.dispatchEvent(new Event("change", {bubbles: true})));
  widget.addEventListener("click", event => event.target.closest("button") && send(), true);
  widget.addEventListener("keydown", event => {
    const {target, key, shiftKey} = event;
    const handsIn = key === "Enter" && !event.isComposing
      && target.matches(shiftKey ? "input, textarea" : "input");
    const button = handsIn
      ? target.closest(".widget-hbox").querySelector("button")
      : widget.querySelector(`.bj-key-${CSS.escape(key ?? "none")}`);
    if (button) {
      event.preventDefault();
      event.stopPropagation();
      button.click();
    }
  }, true);
}
