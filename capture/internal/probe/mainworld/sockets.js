// Has the recorder rule on each WebSocket message before it leaves. It runs in pages and in workers.
(() => {
  const scope = /** @type {Record<string | symbol, any>} */ (globalThis);
  /** @type {((json: string) => void) | undefined} */
  const ask = scope.pagereelSocket;
  if (!ask) return;
  delete scope.pagereelSocket;

  const { stringify } = JSON;
  const { apply } = Reflect;
  const { random } = Math;
  const LONGEST_TEXT = 1 << 20;
  /**
   * The calls that have yet to be made, in order. One whose `allowed` is undefined awaits its ruling.
   * @type {{id: number, allowed?: boolean, call: () => void}[]}
   */
  const queue = [];
  let lastID = 0;

  /** @type {(id: number, allowed: boolean) => void} */
  const rule = (id, allowed) => {
    const ruled = queue.find((entry) => entry.id === id);
    if (ruled) ruled.allowed = allowed;
    while (queue[0]?.allowed !== undefined) {
      const next = queue.shift();
      if (next?.allowed) next.call();
    }
  };
  Object.defineProperty(scope, Symbol.for("pagereel.socket"), { value: rule });

  /**
   * The page may reuse a buffer as soon as send returns.
   * @param {unknown} data
   * @returns {string | Blob | Uint8Array}
   */
  const copyOf = (data) => {
    if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
    if (data instanceof ArrayBuffer) return new Uint8Array(data).slice();
    return data instanceof Blob ? data : String(data);
  };

  /**
   * What cannot be read in time, or whole, gets a text that equals no other.
   * @param {string | Blob | Uint8Array} data
   */
  const textOf = (data) => {
    if (data instanceof Blob || data.length > LONGEST_TEXT) return `unread ${random().toString(36)}`;
    return typeof data === "string" ? data : new TextDecoder("latin1").decode(data);
  };

  const sockets = WebSocket.prototype;
  sockets.send = new Proxy(sockets.send, {
    apply(send, socket, args) {
      if (socket.readyState !== sockets.OPEN || args.length === 0) return apply(send, socket, args);
      const data = copyOf(args[0]);
      queue.push({ id: ++lastID, call: () => apply(send, socket, [data]) });
      ask(stringify({ __proto__: null, id: lastID, url: socket.url, text: textOf(data) }));
    },
  });
  sockets.close = new Proxy(sockets.close, {
    apply(close, socket, args) {
      if (queue.length === 0) return apply(close, socket, args);
      queue.push({ id: 0, allowed: true, call: () => apply(close, socket, args) });
    },
  });
})();
