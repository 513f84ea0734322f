// The data that model.go writes into the report.
declare namespace Reel {
  interface Data {
    run: string;
    facts: string[];
    notices: string[];
    verdict: string;
    ok: boolean;
    comparedWith: string;
    comparison: Comparison | null;
    entries: Entry[];
    labels: Label[];
    coverage: Coverage;
    walks: Walk[];
    images: string[];
  }

  type Status = "" | "new" | "known" | "accepted" | "waived" | "fixed" | "unjudged";

  interface Comparison {
    acceptAll: string;
    changes: Change[];
    unstable: string[];
  }

  interface Change {
    id: string;
    kind: string;
    severity: string;
    status: Status;
    note: string;
    message: string;
    selector: string;
    elements: number;
    affected: number;
    cause: { property: string; before: string; after: string } | null;
    origin: string;
    where: string;
    places: { page: string; profile: string; state: string }[];
    accept: string;
    /** One picture each, or none. */
    before: Shot[];
    after: Shot[];
  }

  type Facet<Item> = [name: string, valuesOf: (item: Item) => string[]];

  interface Filtering<Item> {
    noun: string;
    facets: Facet<Item>[];
    /** What the search field looks in. */
    textOf: (item: Item) => string;
    draw: (item: Item) => HTMLElement;
    /** A checkbox that narrows the list further. */
    only?: { id: string; label: string; passes: (item: Item) => boolean };
    bar?: HTMLElement;
  }

  interface Entry {
    kind: string;
    severity: string;
    status: Status;
    selector: string;
    target: string;
    message: string;
    elements: number;
    measured: string[];
    threshold: string;
    rule: string;
    fix: string;
    advice: string;
    command: string;
    shots: Shot[];
    places: Place[];
  }

  interface Place {
    page: string;
    profile: string;
    selector: string;
    note: string;
  }

  interface Label {
    page: string;
    kind: string;
    selector: string;
    /** Absent or empty for all profiles. */
    profile?: string;
    verdict: string;
    by?: string;
    note?: string;
  }

  interface Shot {
    image: number;
    caption: string;
    width: number;
    height: number;
    /** x, y, width and height, as shares of the picture. */
    outline: number[];
    /** What was to be outlined is not in the screenshot. */
    misses?: boolean;
  }

  interface Coverage {
    pages: { page: string; profile: string; findings: number; gaps: string; notMeasured: string }[];
    checks: { kind: string; judged: number; abstained: number; findings: number; gaps: string[] }[];
    held: string[];
    sent: string[];
  }

  interface Walk {
    title: string;
    gaps: string[];
    states: State[];
    edges: Edge[];
  }

  interface State {
    route: string;
    title: string;
    depth: number;
    shots: Shot[];
  }

  interface Edge {
    from: number;
    /** -1 when the action led to no known state. */
    to: number;
    control: string;
    outcome: string;
    detail: string;
    broken: boolean;
    inferred: boolean;
    shots: Shot[];
  }
}
