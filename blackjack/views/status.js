// Runs when its <style> element, `this`, reaches the page. A widget cannot set attributes itself.
const status = this.parentNode, widget = this.closest(".bj-live");
status.setAttribute("role", "status");
widget.lang = this.lang;
for (const slider of widget.querySelectorAll(".widget-slider")) {
  const name = slider.querySelector(".widget-label").textContent;
  slider.querySelector("[role=slider]")?.setAttribute("aria-label", name);
}
