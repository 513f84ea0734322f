import type { Page, PlaywrightTestArgs, PlaywrightTestOptions, PlaywrightWorkerArgs, PlaywrightWorkerOptions, TestType } from "@playwright/test";

export * from "@playwright/test";

export interface CheckpointOptions {
  /** A page other than the test's own, such as a popup. */
  page?: Page;
}

export interface Reel {
  /** Records the page as it is now, and judges nothing. Two runs pair their checkpoints by project, test and name. */
  checkpoint(name: string, options?: CheckpointOptions): Promise<void>;
  /** Records a checkpoint, and fails the test if it has findings that last. Their pictures go to the test's report. */
  expectClean(name?: string, options?: CheckpointOptions): Promise<void>;
}

export interface ReelOptions {
  /** Records a checkpoint named "end" as each test ends. By default, whether PAGEREEL_RECORD_END is 1. */
  recordEnd: boolean;
}

export const test: TestType<PlaywrightTestArgs & PlaywrightTestOptions & ReelOptions & { reel: Reel }, PlaywrightWorkerArgs & PlaywrightWorkerOptions>;
export default test;
