// Restores IndexedDB from a storage state, in the form that Playwright writes.

/**
 * @typedef {{keyPath?: string, keyPathArray?: string[]}} SavedKeyPath
 * @typedef {{key?: unknown, keyEncoded?: unknown, value?: unknown, valueEncoded?: unknown}} SavedRecord
 * @typedef {SavedKeyPath & {name: string, unique: boolean, multiEntry: boolean}} SavedIndex
 * @typedef {SavedKeyPath & {name: string, autoIncrement: boolean, records?: SavedRecord[], indexes?: SavedIndex[]}} SavedStore
 * @typedef {{name: string, version: number, stores?: SavedStore[]}} SavedDatabase
 */

/** Why a database could not be restored. */
let restoreFailure = "";

/**
 * Creates a database that does not exist yet. The records go in with the upgrade,
 * and requests to open a database are served in order, so the page never sees it empty.
 * @param {SavedDatabase} saved
 */
function restoreDatabase({ name, version, stores }) {
  /** @param {unknown} error */
  const fail = (error) => (restoreFailure ||= `the storage state's IndexedDB database "${name}" could not be restored: ${error}`);
  /** @type {(db: IDBDatabase, store: SavedStore) => void} */
  const create = (db, { name, autoIncrement, keyPath, keyPathArray, indexes, records }) => {
    const store = db.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath ?? null });
    for (const index of indexes ?? []) store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? "", index);
    for (const record of records ?? []) {
      const key = "key" in record ? record.key : decodeStored(record.keyEncoded);
      store.add("value" in record ? record.value : decodeStored(record.valueEncoded), /** @type {IDBValidKey | undefined} */ (key));
    }
  };
  const request = indexedDB.open(name, version);
  request.onsuccess = () => request.result.close();
  // On an earlier load the page may have upgraded it.
  request.onerror = () => request.error?.name === "VersionError" || fail(request.error);
  request.onupgradeneeded = ({ oldVersion }) => {
    try {
      if (oldVersion === 0) stores?.forEach((store) => create(request.result, store));
    } catch (error) {
      fail(error);
      request.transaction?.abort();
    }
  };
}

/**
 * Reads a value that JSON cannot hold. Containers are tagged lists, or in older files objects with an id.
 * @param {any} value
 * @param {unknown[]} seen the containers so far, which a ref counts from 1
 * @returns {unknown}
 */
function decodeStored(value, seen = []) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return decodeContainer(value[0], value.slice(1), seen);
  /** @param {string} base64 */
  const bufferOf = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)).buffer;
  /** @type {Record<string, new (buffer: ArrayBuffer) => unknown>} */
  const arrays = {
    i8: Int8Array, ui8: Uint8Array, ui8c: Uint8ClampedArray, i16: Int16Array, ui16: Uint16Array, i32: Int32Array, ui32: Uint32Array,
    f32: Float32Array, f64: Float64Array, bi64: BigInt64Array, bui64: BigUint64Array,
  };
  if ("a" in value) return decodeContainer("a", value.a, seen);
  if ("o" in value) return decodeContainer("o", value.o.flatMap((/** @type {{k: string, v: unknown}} */ { k, v }) => [k, v]), seen);
  if ("ref" in value) return seen[value.ref - 1];
  if ("v" in value) return value.v === "undefined" ? undefined : value.v === "null" ? null : Number(value.v);
  if ("d" in value) return new Date(value.d);
  if ("bi" in value) return BigInt(value.bi);
  if ("r" in value) return new RegExp(value.r.p, value.r.f);
  if ("e" in value) return Object.assign(new Error(value.e.m), { name: value.e.n, stack: value.e.s });
  if ("ab" in value) return bufferOf(value.ab.b);
  if ("ta" in value) return new arrays[value.ta.k](bufferOf(value.ta.b));
  throw new Error(`a value has the unknown encoding "${Object.keys(value)}"`);
}

/**
 * @param {string} tag
 * @param {unknown[]} items
 * @param {unknown[]} seen
 */
function decodeContainer(tag, items, seen) {
  /** @type {any} */
  const container = { a: [], o: {}, m: new Map(), s: new Set() }[tag];
  if (!container) throw new Error(`a value has the unknown encoding "${tag}"`);
  seen.push(container);
  items.map((item) => decodeStored(item, seen)).forEach((item, i, all) => {
    if (tag === "a") container.push(item);
    else if (tag === "s") container.add(item);
    else if (i % 2 === 1 && tag === "m") container.set(all[i - 1], item);
    else if (i % 2 === 1) container[String(all[i - 1])] = item;
  });
  return container;
}
