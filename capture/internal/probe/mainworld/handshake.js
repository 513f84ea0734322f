/**
 * Has the recorder turn its extra headers on just while a socket to the target's host is being opened.
 * A prompt is the one way for a script to stand still until the recorder has acted.
 * @param {string} host
 * @param {string} on what to ask for the headers
 * @param {string} off what to ask for their end
 */
function sendHeadersOnHandshake(host, on, off) {
  const ask = prompt.bind(globalThis);
  globalThis.WebSocket = new Proxy(WebSocket, {
    construct(original, args, subclass) {
      const address = URL.parse(args[0], document.baseURI);
      if (address?.host !== host) return Reflect.construct(original, args, subclass);
      ask(on);
      try {
        return Reflect.construct(original, [address.href, ...args.slice(1)], subclass);
      } finally {
        ask(off);
      }
    },
  });
}
