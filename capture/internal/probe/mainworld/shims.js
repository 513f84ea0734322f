// Runs in the page's own world, and reports calls that leave no trace in the DOM.
(() => {
  const page = /** @type {Record<string, any>} */ (globalThis);
  /** @type {((json: string) => void) | undefined} */
  const binding = page.pagereelReport;
  if (!binding) return;
  delete page.pagereelReport;
  const { stringify } = JSON;
  const { apply } = Reflect;
  const { random } = Math;
  const later = queueMicrotask.bind(globalThis);
  /** @type {Record<string, boolean>} */
  const reported = Object.create(null);

  /**
   * Reports once for a burst, since one drawing is thousands of calls.
   * @type {(type: string, name: string, text: string) => void}
   */
  const report = (type, name, text) => {
    const key = name === "canvas" ? name : name + text;
    if (reported[key]) return;
    reported[key] = true;
    later(() => delete reported[key]);
    binding(stringify({ __proto__: null, type, name, text }));
  };

  /**
   * @param {Record<string, any> | undefined} owner
   * @param {string} methods separated by spaces
   * @param {(method: string, args: any[], self: any) => void} before
   * @param {() => unknown} [instead] replaces a call that would block or be refused with nobody there
   */
  const watch = (owner, methods, before, instead) => {
    for (const method of methods.split(" ")) {
      if (typeof owner?.[method] !== "function") continue;
      owner[method] = new Proxy(owner[method], {
        apply(original, self, args) {
          before(method, args, self);
          return instead ? instead() : apply(original, self, args);
        },
      });
    }
  };
  /** @type {(name: string) => (method: string) => void} */
  const call = (name) => (method) => report("call", name, method);
  /** @type {(name: string) => any} */
  const prototypeOf = (name) => page[name]?.prototype;

  watch(page, "print", call("print"), () => undefined);
  watch(prototypeOf("Clipboard"), "write writeText", call("clipboard"), () => Promise.resolve());
  watch(prototypeOf("Clipboard"), "read readText", call("clipboard"));
  watch(prototypeOf("Document"), "execCommand", (_, [command]) => report("call", /^(copy|cut)$/i.test(command) ? "clipboard" : "edit", String(command)));
  watch(prototypeOf("CanvasRenderingContext2D"), "fill stroke fillRect strokeRect clearRect fillText strokeText drawImage putImageData reset", call("canvas"));
  for (const gl of ["WebGLRenderingContext", "WebGL2RenderingContext"]) watch(prototypeOf(gl), "drawArrays drawElements clear", call("canvas"));
  watch(prototypeOf("ImageBitmapRenderingContext"), "transferFromImageBitmap", call("canvas"));
  // Setting a canvas's size clears it, even where the size stays the same.
  for (const side of ["width", "height"]) {
    const size = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side);
    watch(size, "set", (_, __, canvas) => canvas?.isConnected && report("call", "canvas", side));
    if (size) Object.defineProperty(HTMLCanvasElement.prototype, side, size);
  }
  for (const source of ["AudioScheduledSourceNode", "AudioBufferSourceNode"]) watch(prototypeOf(source), Object.hasOwn(prototypeOf(source) ?? {}, "start") ? "start" : "", call("audio"));
  watch(prototypeOf("HTMLMediaElement"), "play pause", call("audio"));
  watch(prototypeOf("SpeechSynthesis"), "speak", call("audio"));
  watch(prototypeOf("Navigator"), "share vibrate", call("device"));
  watch(prototypeOf("Geolocation"), "getCurrentPosition watchPosition", call("device"));
  watch(prototypeOf("MediaDevices"), "getUserMedia getDisplayMedia", call("device"));
  watch(page.Notification, "requestPermission", call("device"));
  watch(prototypeOf("Element"), "requestFullscreen", call("fullscreen"));
  watch(prototypeOf("HTMLInputElement"), "showPicker", call("picker"));
  watch(page, "showOpenFilePicker showSaveFilePicker showDirectoryPicker", call("picker"));
  watch(page, "close", call("close"), () => undefined);
  watch(prototypeOf("Worker"), "postMessage", call("message"));
  watch(prototypeOf("BroadcastChannel"), "postMessage", call("message"));
  watch(page, "matchMedia", (_, [query]) => /prefers-color-scheme/.test(query) && report("call", "color-scheme", ""));
  watch(prototypeOf("Storage"), "setItem removeItem clear", (_, [key]) => report("storage", "web-storage", String(key ?? "")));
  watch(prototypeOf("IDBObjectStore"), "put add delete clear", (method) => report("storage", "indexeddb", method));

  /**
   * Libraries make their private property names of a draw as they start, and that changes no look.
   * @type {(draw: number) => boolean}
   */
  const becameName = (draw) => {
    const holders = [document, document.body, ...Array.from(document.querySelectorAll("body > *")).slice(0, 50)];
    const names = [page.jQuery?.expando, ...holders.flatMap((holder) => Object.keys(holder ?? {}))].join();
    return [10, 36].some((radix) => names.includes(draw.toString(radix).slice(2)));
  };
  // The first draw that counts puts the browser's own function back, since a page may draw millions.
  for (const [owner, method] of [[Math, "random"], [prototypeOf("Crypto"), "getRandomValues"], [prototypeOf("Crypto"), "randomUUID"]]) {
    const original = owner[method];
    if (!original) continue;
    let namesLeft = owner === Math ? 8 : 0;
    const count = () => {
      delete untilCounted.apply;
      if (owner[method] === shim) Reflect.set(owner, method, original);
      report("random", "", "");
    };
    /** @type {ProxyHandler<any>} */
    const untilCounted = {
      apply(_, self, args) {
        const draw = apply(original, self, args);
        if (namesLeft-- > 0) later(() => becameName(draw) || count());
        else count();
        return draw;
      },
    };
    const shim = (owner[method] = new Proxy(original, untilCounted));
  }

  // A held request is left unanswered, unless that would freeze the page.
  watch(prototypeOf("XMLHttpRequest"), "open", (_, args) => {
    if (args.length > 2 && !args[2]) report("blocking", "", URL.parse(args[1], document.baseURI)?.href.split("#")[0] ?? "");
  });

  // Workers live in real time, so the recorder's clock is told of their traffic.
  /** @type {WeakMap<object, (turn: string) => void>} */
  const workerReporters = new WeakMap();
  /** @type {(script: unknown) => (turn: string) => void} */
  const followWorker = (script) => {
    const id = random().toString(36);
    report("worker", id, `open ${String(script).slice(0, 200)}`);
    return (turn) => report("worker", id, turn);
  };
  for (const name of ["Worker", "SharedWorker"]) {
    if (!page[name]) continue;
    page[name] = new Proxy(page[name], {
      construct(original, args, subclass) {
        const worker = Reflect.construct(original, args, subclass);
        const [end, tell] = [name === "Worker" ? worker : worker.port, followWorker(args[0])];
        workerReporters.set(end, tell);
        end.addEventListener("message", () => tell("heard"));
        worker.addEventListener("error", () => tell("heard"));
        return worker;
      },
    });
  }
  for (const end of ["Worker", "MessagePort"]) {
    watch(prototypeOf(end), "postMessage", (_, __, self) => workerReporters.get(self)?.("sent"));
    watch(prototypeOf(end), "terminate close", (_, __, self) => workerReporters.get(self)?.("close"));
  }
  watch(prototypeOf("ServiceWorkerContainer"), "register", (_, [script], container) => {
    if (container.controller) return;
    const tell = followWorker(script);
    container.addEventListener("controllerchange", () => tell("close"));
    // One that does not claim the page has nothing more to say once it is active.
    container.ready.then((/** @type {ServiceWorkerRegistration} */ { active }) => {
      if (active?.state === "activated") tell("close");
      active?.addEventListener("statechange", () => tell("close"));
    });
  });
  /** @type {((turn: string) => void) | undefined} */
  let tellOfService;
  watch(prototypeOf("ServiceWorker"), "postMessage", () => {
    if (!tellOfService) navigator.serviceWorker.addEventListener("message", () => tellOfService?.("heard"));
    (tellOfService ??= followWorker("service-worker"))("sent");
  });

  // A page is never idle while its time is being skipped, so idle callbacks get a deadline.
  page.requestIdleCallback = new Proxy(requestIdleCallback, {
    apply: (original, self, [callback, options]) => apply(original, self, [callback, { timeout: Math.min(options?.timeout || 50, 50) }]),
  });

  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
  watch(cookie, "set", (_, [assignment]) => report("storage", "cookie", String(assignment).split("=")[0] ?? ""));
  if (cookie) Object.defineProperty(Document.prototype, "cookie", cookie);
})();
