// The page's clock, which moves only when the phone moves it. A delay or an animation is then
// over by the time that an input returns, however slow or fast the host is.

const realFrame = window.requestAnimationFrame.bind(window);
const FRAME_MS = 50; // few frames, since nobody sees those in between
const SHORTEST_DELAY_MS = 4;
const timers = new Map();
let elapsedMs = 0;
let lastTimerId = 0;

function schedule(handler, delayMs, args, repeats) {
  const delay = Math.max(Number(delayMs) || 0, SHORTEST_DELAY_MS);
  const run = typeof handler === "function" ? () => handler.apply(window, args) : () => (0, eval)(handler);
  timers.set(++lastTimerId, { run, due: elapsedMs + delay, period: repeats ? delay : null });
  return lastTimerId;
}

function nextTimer() {
  let next = null;
  for (const [id, timer] of timers) {
    if (!next || timer.due < next.timer.due) next = { id, timer };
  }
  return next;
}

async function runClock(durationMs) {
  const end = elapsedMs + durationMs;
  for (let next = nextTimer(); next && next.timer.due <= end; next = nextTimer()) {
    elapsedMs = next.timer.due;
    if (next.timer.period) next.timer.due += next.timer.period;
    else timers.delete(next.id);
    try {
      await Promise.resolve(void next.timer.run());
    } catch (error) {
      reportError(error);
    }
  }
  elapsedMs = end;
  for (const animation of document.getAnimations()) {
    if (animation.playbackRate && Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
  }
}

function takeOverClock() {
  const now = () => START_MS + Math.floor(elapsedMs);
  const cancel = (id) => void timers.delete(id);
  window.setTimeout = (handler, delay, ...args) => schedule(handler, delay, args, false);
  window.setInterval = (handler, delay, ...args) => schedule(handler, delay, args, true);
  window.requestAnimationFrame = (handler) => schedule(() => handler(elapsedMs), FRAME_MS, [], false);
  window.webkitRequestAnimationFrame = window.requestAnimationFrame;
  window.clearTimeout = window.clearInterval = window.cancelAnimationFrame = cancel;
  performance.now = () => elapsedMs;
  Date.now = now;
  window.Date = new Proxy(Date, {
    construct: (RealDate, args, kind) => Reflect.construct(RealDate, args.length ? args : [now()], kind),
    apply: (RealDate) => new RealDate(now()).toString(),
  });
}
