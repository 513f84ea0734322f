/** What the proxy asks of the page. */
interface PlantPlan {
  seed: number;
  /** The path of the stylesheet that the proxy fails, if any. */
  sheet: string;
  orders: { form: string; id: string; from: number; to: number }[];
}

/** Whether a fault holds, and what a finding must say to have found it. */
interface PlantProof {
  took: boolean;
  proof: string;
  /** A finding must name the element that was given the order's id. */
  named?: boolean;
  mention?: string;
}

/** Makes a fault, gives its element the id, and returns what confirms it once the page is at rest. */
type PlantForm = (id: string, plan: PlantPlan) => Promise<() => PlantProof> | (() => PlantProof);

/** Red, green and blue from 0 to 255, and alpha from 0 to 1. */
type PlantColour = [number, number, number, number];

interface PlantShift extends PerformanceEntry {
  value: number;
  hadRecentInput: boolean;
}
