// Knows what has mutated since the latest reading, so that the next one can keep the rest.

class Mutations {
  constructor() {
    /** @type {Set<Node>} The nodes that mutated, and their ancestors. */
    this.holding = new Set();
    /** @type {Set<Node>} What was put in. Nobody saw what happened to it while it was out. */
    this.added = new Set();
    /** @type {WeakSet<Node>} */
    this.roots = new WeakSet();
    this.observer = new MutationObserver((records) => this.note(records));
  }

  /** @param {MutationRecord[]} records */
  note(records) {
    for (const { target, addedNodes } of records) {
      for (let at = target; at && !this.holding.has(at); at = parentNodeOf(at)) this.holding.add(at);
      for (const node of addedNodes) this.added.add(node);
    }
  }

  catchUp() {
    this.note(this.observer.takeRecords());
  }

  /**
   * Starts afresh from a reading.
   * @param {Reading} reading
   */
  follow({ roots }) {
    this.holding.clear();
    this.added.clear();
    for (const root of roots.filter((each) => !this.roots.has(each))) {
      this.roots.add(root);
      this.observer.observe(root, EVERY_MUTATION);
    }
  }
}

const EVERY_MUTATION = { subtree: true, childList: true, attributes: true, characterData: true };
const mutations = new Mutations();
