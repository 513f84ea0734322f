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
    places: ChangePlace[];
    accept: string;
  }

  interface ChangePlace {
    page: string;
    profile: string;
    state: string;
    before: Shot | null;
    after: Shot | null;
  }

  /** A fault or a change. */
  interface Placed {
    places: unknown[];
  }

  /** An item, and those of its places that the filters let through. */
  interface Match<Item extends Placed> {
    item: Item;
    places: Item["places"][number][];
  }

  type Facet<Item extends Placed> = [name: string, valueOf: (place: Item["places"][number], item: Item) => string];

  interface Filtering<Item extends Placed> {
    tally: (shown: Match<Item>[]) => string;
    facets: Facet<Item>[];
    /** What the search field looks in. */
    textOf: (place: Item["places"][number], item: Item) => string;
    draw: (match: Match<Item>) => HTMLElement;
    /** A checkbox that narrows the list further. */
    only?: { id: string; label: string; passes: (item: Item) => boolean };
    bar?: HTMLElement;
  }

  /** A fault. */
  interface Entry {
    kind: string;
    status: Status;
    places: Place[];
  }

  /** One finding of a fault. */
  interface Place {
    page: string;
    profile: string;
    severity: string;
    status: Status;
    note: string;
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
    shot: Shot | null;
    states: { walk: number; state: number }[];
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
    /** Why there is no picture. */
    missing?: string;
    /** x, y, width and height, as shares of the picture. */
    outline?: number[];
    /** The same, of the part that lies past the edge of the screen. */
    overhang?: number[];
    /** This side of a change is not in its screenshot. */
    offScreen?: boolean;
    /** The screenshot that it was cut from. */
    screen?: Shot;
  }

  interface Gap {
    page: string;
    profile: string;
    reason: string;
  }

  interface Coverage {
    notMeasured: Gap[];
    cutShort: Gap[];
    incomplete: Gap[];
    pages: { page: string; profile: string; findings: number }[];
    checks: { kind: string; faults: number; findings: number; judged: number; abstained: number; gaps: string[] }[];
    held: string[];
    sent: string[];
    judged: Shot[];
    unjudged: Shot[];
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
    shot: Shot | null;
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
