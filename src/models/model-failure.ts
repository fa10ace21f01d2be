import type { Fault } from "../core/record/fault.ts";

/** A model gave no reply. The fault is fit to show and to store: it holds no key. */
export class ModelFailure extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(`${fault.message} ${fault.remedy}`);
    this.fault = fault;
  }
}
