// Reads the storage of the page that a person has signed in to, in the form of Playwright's storage state.
(async () => {
  /** @type {Set<string>} */
  const unsaved = new Set();

  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const resultOf = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

  /** @param {Uint8Array} bytes */
  const base64Of = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

  /** @type {Record<string, string>} */
  const arrayTags = {
    Int8Array: "i8", Uint8Array: "ui8", Uint8ClampedArray: "ui8c", Int16Array: "i16", Uint16Array: "ui16", Int32Array: "i32", Uint32Array: "ui32",
    Float32Array: "f32", Float64Array: "f64", BigInt64Array: "bi64", BigUint64Array: "bui64",
  };

  /**
   * @param {any} value
   * @param {unknown[]} seen
   * @returns {unknown}
   */
  function encode(value, seen) {
    if (Object.is(value, -0)) return { v: "-0" };
    if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return value;
    if (typeof value === "bigint") return { bi: String(value) };
    if (typeof value !== "object" || value === null) return { v: String(value) };
    if (seen.includes(value)) return { ref: seen.indexOf(value) + 1 };
    /** @type {(tag: string, items: unknown[]) => unknown[]} */
    const container = (tag, items) => {
      seen.push(value);
      return [tag, ...items.map((item) => encode(item, seen))];
    };
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (kind in arrayTags) return { ta: { b: base64Of(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)), k: arrayTags[kind] } };
    switch (kind) {
      case "Array": return container("a", [...value]);
      case "Set": return container("s", [...value]);
      case "Map": return container("m", [...value].flat());
      case "Object": return container("o", Object.entries(value).flat());
      case "Date": return { d: value.toJSON() };
      case "RegExp": return { r: { p: value.source, f: value.flags } };
      case "Error": return { e: { n: value.name, m: value.message, s: value.stack } };
      case "ArrayBuffer": return { ab: { b: base64Of(new Uint8Array(value)) } };
    }
    unsaved.add(kind);
    return { v: "undefined" };
  }

  /**
   * A record's key or value, as plain JSON where that loses nothing.
   * @type {(name: string, value: unknown) => object}
   */
  const field = (name, value) => {
    const encoded = encode(value, []);
    /** @type {(part: any) => boolean} */
    const isPlain = (part) => typeof part !== "object" || part.v === "null" || (Array.isArray(part) && "ao".includes(part[0]) && part.every(isPlain));
    return isPlain(encoded) ? { [name]: value } : { [`${name}Encoded`]: encoded };
  };

  /** @param {IDBObjectStore | IDBIndex} keyed */
  const keyPathOf = ({ keyPath }) => (keyPath === null ? {} : { [Array.isArray(keyPath) ? "keyPathArray" : "keyPath"]: keyPath });

  /** @param {IDBObjectStore} store */
  async function readStore(store) {
    const indexes = [...store.indexNames].map((name) => store.index(name))
      .map((index) => ({ name: index.name, ...keyPathOf(index), multiEntry: index.multiEntry, unique: index.unique }));
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    const records = values.map((value, i) => ({ ...(store.keyPath === null && field("key", keys[i])), ...field("value", value) }));
    return { name: store.name, autoIncrement: store.autoIncrement, ...keyPathOf(store), indexes, records };
  }

  /** @param {IDBDatabaseInfo} database */
  async function readDatabase({ name = "" }) {
    const db = await resultOf(indexedDB.open(name));
    const stores = await Promise.all([...db.objectStoreNames].map((store) => readStore(db.transaction(store).objectStore(store))));
    db.close();
    return { name, version: db.version, stores };
  }

  /** @param {Storage} store */
  const itemsOf = (store) => Object.entries(store).map(([name, value]) => ({ name, value }));
  const databases = await Promise.all((await indexedDB.databases()).map(readDatabase));
  return {
    origin: location.origin, local: itemsOf(localStorage), session: itemsOf(sessionStorage),
    indexedDB: databases.length > 0 ? databases : undefined, unsaved: [...unsaved],
  };
})();
