// Apart from the schemas, because the page reads these and must not load zod.

/** The usual time limit of a test, and that of a user's test which is given a second chance. */
export const TEST_MS = 2000;
export const PATIENT_TEST_MS = 20_000;
