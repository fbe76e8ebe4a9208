// Drives the page from inside, so that the browser's own clock times it and nothing else.
window.probe = {
  frame: () => new Promise(requestAnimationFrame),
  async painted() {
    await this.frame();
    await new Promise((done) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = done;
      channel.port2.postMessage(0);
    });
  },
  send(type, x, y) {
    const event = new PointerEvent(type, { clientX: x, clientY: y, pointerId: 1, pointerType: "mouse", isPrimary: true, bubbles: true });
    document.querySelector("#window").dispatchEvent(event);
  },
  press(name) {
    // Dated late, or the page would take presses in quick succession for double taps.
    const click = Object.defineProperty(new MouseEvent("click", { bubbles: true }), "timeStamp", { value: performance.now() + 1000 });
    document.querySelector(name === "Undo" ? "[aria-label=Undo]" : "#end-turn").dispatchEvent(click);
  },
  actor() {
    const unit = document.querySelector("[data-unit][aria-current]");
    const box = unit.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2, box.width];
  },
  async timed(work) {
    await new Promise((done) => setTimeout(done, 250));
    await this.painted();
    const start = performance.now();
    work();
    await this.saved();
    return performance.now() - start;
  },
  async saved() {
    await this.painted();
    while (!document.querySelector("[data-save=saved]")) await new Promise((done) => setTimeout(done));
  },
  named: (name) => [...document.querySelectorAll("dialog[open] button, body:not(:has(dialog[open])) button")].find((each) => (each.ariaLabel ?? each.textContent).startsWith(name)),
  async settled(work) {
    const start = performance.now();
    work();
    while (document.documentElement.hasAttribute("data-busy")) await new Promise((done) => setTimeout(done));
    await this.painted();
    return performance.now() - start;
  },
  search(text) {
    const box = document.querySelector("#search");
    box.focus();
    box.value = text;
    return this.settled(() => box.dispatchEvent(new Event("input", { bubbles: true })));
  },
  async perFrame(work, frames = 120) {
    await this.painted();
    const start = performance.now();
    for (let i = 0; i < frames; i++) {
      work(i);
      await this.frame();
    }
    return (1000 * frames) / (performance.now() - start);
  },
  async drag() {
    const [x, y, side] = this.actor();
    this.send("pointerdown", x, y);
    this.send("pointermove", x + side, y);
    const result = await this.perFrame((i) => this.send("pointermove", x + 3 * side * Math.cos(i / 12), y + 3 * side * Math.sin(i / 12)));
    this.send("pointercancel", x, y);
    return result;
  },
  async turn() {
    const [x, y, side] = this.actor();
    const took = { "pick-up": await this.timed(() => this.send("pointerdown", x, y)) };
    this.send("pointermove", x + 2 * side, y + side);
    took.drop = await this.timed(() => this.send("pointerup", x + 2 * side, y + side));
    took["End turn"] = await this.timed(() => this.press("End turn"));
    took.Undo = await this.timed(() => this.press("Undo"));
    this.press("Undo");
    await new Promise((done) => setTimeout(done, 300));
    return took;
  },
  async carry(column, row) {
    await new Promise((done) => setTimeout(done, 2500));
    // By its square, as the miniature may still be seen walking there.
    const { x, y } = document.querySelector("[data-unit][aria-current]").dataset;
    const mat = document.querySelector("[data-mat]"), box = mat.getBoundingClientRect(), side = box.width / mat.dataset.columns;
    const point = (across, down) => [box.x + (across + 0.5) * side, box.y + (down + 0.5) * side];
    this.over = point(column, row);
    this.send("pointerdown", ...point(+x, +y));
    this.send("pointermove", ...this.over);
    await this.timed(() => {});
  },
  async drop() {
    this.send("pointerup", ...this.over);
    await this.saved();
  },
  async camera(zooms) {
    const result = await this.perFrame((i) => {
      const way = i % 60 < 30 ? 1 : -1;
      const how = zooms ? { deltaY: 2 * way, ctrlKey: true } : { deltaX: 12 * way, deltaY: 5 * way };
      document.querySelector("#window").dispatchEvent(new WheelEvent("wheel", { ...how, clientX: 600, clientY: 400, cancelable: true }));
    });
    return result;
  },
  async sitting(commands) {
    for (let i = 0; i < commands; i++) {
      this.press(i % 5 === 4 ? "Undo" : "End turn");
      await new Promise((done) => setTimeout(done));
    }
    await new Promise((done) => setTimeout(done, 3000));
  },
  async memory() {
    const script = Object.assign(document.createElement("script"), { type: "py" });
    script.textContent = `
import gc, js, pyodide_js
from pyodide.ffi import JsProxy
gc.unfreeze()
gc.collect()
js.counted = f"{len(gc.get_objects())} {pyodide_js._module.HEAP8.length} {sum(isinstance(each, JsProxy) for each in gc.get_referents(*gc.get_objects()))}"`;
    window.counted = "";
    document.body.append(script);
    while (!window.counted) await this.frame();
    return window.counted.split(" ").map(Number);
  },
};
