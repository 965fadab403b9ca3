// Shows the pictures that Python draws, and sends back the keys and the mouse.
//
// The browser asks for each picture, so Python needs no timer and nothing runs unwatched. Several
// requests are in flight at once, enough to cover the connection's delay and no more: any extra
// would queue in the kernel, and the keys would lag.

const PERIOD_MS = 29; // a little over 30 pictures a second
const BUSY_MS = 2000; // no answer for this long means that a cell is running
const LONGEST_STEP_S = 0.1;
const LEAN_WIDTH = 960; // in pixels, for a slow computer or connection
const RECENT = 60; // pictures by which the speed is judged

function render({ model, el }, views) {
  el.innerHTML = `
    <div class="alvinn" tabindex="0" role="application"
         style="position:relative; max-width:1280px; display:grid; align-content:center;
                user-select:none">
      <canvas style="display:block; width:100%; max-height:100vh; object-fit:contain;
                     touch-action:none"></canvas>
      <div role="status" style="position:absolute; left:50%; top:50%; translate:-50% -50%;
           padding:.6em 1.2em; border-radius:.5em; background:#000c; color:#fff;
           font:600 20px system-ui; pointer-events:none"></div>
    </div>
    <pre style="margin:.5em 0 0; white-space:pre-wrap"></pre>`;
  const [frame, canvas, notice, words] = el.querySelectorAll("div, canvas, pre");
  const view = Math.random(); // a widget may be shown twice, and each view hears every answer
  const asked = new Map(); // when each unanswered request was sent
  const held = new Map();
  let events = [], delays = [], timer = null, started = false, typing = false;
  let arrivals = [], lean = false, width = 0, focusedAt = 0, dragging = false;
  let sent = 0, shown = 0, lastAt = 0, dueAt = 0, workMs = 0;
  frame.setAttribute("aria-label", model.get("title"));

  const say = (text) => {
    if (notice.textContent !== text) notice.textContent = text;
    notice.hidden = !text;
  };
  const idle = () => say(model.get("over") ? "" : started ? "Paused: click to go on" : "Click to start");
  const period = () => Math.max(PERIOD_MS, 1.1 * workMs);

  async function paint(jpeg, number) {
    const picture = await createImageBitmap(new Blob([jpeg], { type: "image/jpeg" }));
    if (number >= shown) {
      if (canvas.width !== picture.width) canvas.width = picture.width;
      if (canvas.height !== picture.height) canvas.height = picture.height;
      canvas.getContext("bitmaprenderer").transferFromImageBitmap(picture);
      shown = number;
    }
    picture.close();
  }

  function post(message) {
    try {
      model.send(message);
    } catch {
      // The kernel has gone. No answer will come, and step() will say so.
    }
  }

  function request(seconds, still = false) {
    asked.set(++sent, performance.now());
    const pixels = Math.min(width * devicePixelRatio, lean ? LEAN_WIDTH : Infinity);
    post({ view, number: sent, seconds, events: events.splice(0), pixels, still });
  }

  function step() {
    const now = performance.now();
    const [oldest = now] = asked.values();
    say(now - oldest > BUSY_MS ? "Waiting for Python. If no cell is running, run this one again." : "");
    if (now - lastAt > 5 * BUSY_MS) asked.clear(); // or the answers were lost with the connection
    if (asked.size > (delays.length ? Math.ceil(Math.min(...delays) / period()) : 1)) return false;
    request(Math.min((now - lastAt) / 1000, LONGEST_STEP_S));
    lastAt = now;
    return true;
  }

  function loop() {
    clearTimeout(timer);
    const now = performance.now();
    dueAt = step() ? Math.max(dueAt + period(), now + period() / 2) : now + 4;
    timer = setTimeout(loop, dueAt - now);
  }

  function send(event) {
    if (timer === null) return;
    if (event.type === "move" && events.at(-1)?.type === "move") events.pop();
    events.push(event);
    if (event.type !== "move" && performance.now() - lastAt > workMs) {
      dueAt = performance.now(); // a key does not wait for the next picture's turn
      loop();
    }
  }

  function pause() {
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    for (const [code, key] of held) events.push({ type: "keyup", code, key });
    held.clear();
    events.push({ type: "blur" });
    request(0, true);
    idle();
  }

  function onAnswer(answer, [jpeg]) {
    if (answer.view !== view) return;
    if (asked.has(answer.number)) {
      delays = [...delays.slice(-RECENT), performance.now() - asked.get(answer.number)];
    }
    for (const number of asked.keys()) if (number <= answer.number) asked.delete(number);
    workMs += 0.1 * (Math.min(answer.work_ms, 200) - workMs);
    arrivals = [...arrivals.slice(-RECENT), performance.now()];
    lean ||= arrivals.length > RECENT && arrivals[RECENT] - arrivals[0] > (RECENT * 1000) / 30;
    typing = answer.typing;
    if (jpeg) paint(jpeg, answer.number);
  }

  function onChange() {
    words.textContent = model.get("words");
    words.hidden = !words.textContent;
    if (model.get("over")) {
      clearTimeout(timer);
      timer = null;
      frame.removeAttribute("data-lm-suppress-shortcuts");
      canvas.style.filter = "brightness(0.6)";
      if (document.fullscreenElement === frame) document.exitFullscreen();
    }
    if (timer === null) {
      if (model.get("still").byteLength) paint(model.get("still"), shown);
      idle();
    }
  }

  function onKey(event) {
    if (timer === null || event.key === "Tab") return; // Tab is the way out for a keyboard
    const { type, code, key } = event;
    const command = (event.ctrlKey || event.metaKey) && !event.altKey; // Ctrl+S must still save
    frame.toggleAttribute("data-lm-suppress-shortcuts", !command);
    if (type === "keydown" && command) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "keyup") {
      if (held.has(code)) send({ type, code, key: held.get(code) });
      held.delete(code);
    } else if (!typing && (/^(f|F5|F11)$/i.test(key) || (code === "KeyF" && key > "z"))) {
      document.fullscreenElement ? document.exitFullscreen() : frame.requestFullscreen();
    } else if (typing || !event.repeat) {
      held.set(code, key);
      send({ type, code, key, shift: event.shiftKey });
    }
  }

  const onPointer = (type) => (event) => {
    if (type === "down") {
      frame.focus({ preventScroll: true });
      if (timer === null || performance.now() - focusedAt < 50) return; // it only starts the screen
      canvas.setPointerCapture(event.pointerId);
    }
    const box = canvas.getBoundingClientRect();
    const scale = Math.max(canvas.width / box.width, canvas.height / box.height);
    const x = 0.5 + ((event.clientX - box.left - box.width / 2) * scale) / canvas.width;
    const y = 0.5 + ((event.clientY - box.top - box.height / 2) * scale) / canvas.height;
    dragging = type === "down" || (dragging && type !== "up");
    send({ type, x, y, button: event.button, buttons: dragging ? event.buttons : 0 });
  };

  new ResizeObserver(([{ contentRect }]) => (width = contentRect.width)).observe(frame);
  frame.addEventListener("focus", () => {
    if (model.get("over") || timer !== null) return;
    frame.toggleAttribute("data-lm-suppress-shortcuts", true); // or JupyterLab takes the arrows
    [started, lean, arrivals, delays] = [true, false, [], []];
    focusedAt = lastAt = dueAt = performance.now();
    loop();
  });
  frame.addEventListener("blur", pause); // also sent when the tab or the window is left
  frame.addEventListener("keydown", onKey);
  frame.addEventListener("keyup", onKey);
  canvas.addEventListener("pointerdown", onPointer("down"));
  canvas.addEventListener("pointerup", onPointer("up"));
  canvas.addEventListener("pointercancel", onPointer("up"));
  canvas.addEventListener("pointermove", onPointer("move"));
  canvas.addEventListener("pointerleave", () => send({ type: "leave" }));
  canvas.addEventListener("wheel", (e) => send({ type: "wheel", up: -Math.sign(e.deltaY) }));
  canvas.addEventListener("mousedown", (event) => event.stopPropagation()); // or the cell takes focus
  model.on("msg:custom", onAnswer);
  for (const name of ["still", "words", "over"]) model.on(`change:${name}`, onChange);
  onChange();

  views.add(view);
  return () => {
    pause();
    views.delete(view);
    if (!views.size) post({ gone: true }); // its cell was run again, cleared or deleted
  };
}

export default () => {
  const views = new Set();
  return { render: (context) => render(context, views) };
};
