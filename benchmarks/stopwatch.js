// Times a press from its own timestamp to the frames that answer it, and watches for long tasks.
window.stopwatch = (() => {
  const PRESSES = ["pointerup", "keydown", "change"];
  const PATIENCE_MS = 120_000;
  const read = (selector) => document.querySelector(selector)?.textContent;
  let longest = 0;

  // The browser reports any task of 50 ms or more, also one that only lays out or paints.
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
  }).observe({ type: "longtask", buffered: true });

  // The end of the first frame in which something matches `selector`, with other text than `old`.
  async function shown(selector, old) {
    const end = performance.now() + PATIENCE_MS;
    while (performance.now() < end) {
      let found;
      requestAnimationFrame(() => (found = ![undefined, old].includes(read(selector))));
      const time = await probe.frameDone();
      if (found) return time;
    }
    throw new Error(`Gave up waiting for ${selector}. The page says: ${read("#status")}`);
  }

  return {
    shown,

    // `times` will hold, for each selector, how long the next press took to show or change it.
    expect(selectors) {
      const before = selectors.map(read);
      const listening = new AbortController();
      this.times = new Promise((resolve) => {
        function pressed({ timeStamp }) {
          listening.abort();
          const time = async (selector, i) => (await shown(selector, before[i])) - timeStamp;
          resolve(Promise.all(selectors.map(time)));
        }
        const options = { capture: true, signal: listening.signal };
        for (const type of PRESSES) addEventListener(type, pressed, options);
      });
    },

    // Since the last call, or 0 if no task was long.
    takeLongest() {
      const taken = longest;
      longest = 0;
      return taken;
    },
  };
})();
