/** The tables of the Go package markup, which markup.go puts before the probes. */
declare const MARKUP: {
  /** Selectors of the controls that a scan samples, and of those that a walk tries. */
  sampled: string;
  walked: string;
  /** The first that matches a walked control gives its role. */
  roles: { role: string; selector: string }[];
  /** By type, for an input that is no textbox. */
  inputRoles: Record<string, string | undefined>;
  doubtfulID: { pattern: string; ignoreCase: boolean; minPart: number }[];
};
